"""What an exported program may need. It is given only the functions that it uses."""

import math
import re
import turtle
import unicodedata
from collections.abc import Callable
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any


def lire_nombre(ligne: str) -> int | float:
    """Un entier, ou un réel écrit avec un point ou une virgule."""
    ligne = "".join(ligne.split()).replace(",", ".").replace("−", "-")
    return int(ligne) if ligne.lstrip("+-").isdigit() else float(ligne)


def est_nombre(mot: str) -> bool:
    entier = r"[-+−]?([0-9]+|[1-9][0-9]{0,2}(\s[0-9]{3})+)"
    return bool(re.fullmatch(entier + r"([.,][0-9]+)?([eE][-+]?[0-9]+)?", mot.strip()))


def lire_valeur(ligne: str) -> Any:
    """Un nombre, un booléen ou un tableau, écrit comme dans le pseudo-code."""
    if ligne.strip().lower() in ("vrai", "faux"):
        return ligne.strip().lower() == "vrai"
    if est_nombre(ligne):
        return lire_nombre(ligne)
    if not ligne.strip().startswith("["):
        raise ValueError(f"valeur illisible : {ligne}")
    # À côté d'un point-virgule, une virgule est décimale.
    ligne = re.sub(r"([\[;]\s*-?\d+),(?=\d+\s*;)", r"\1.", ligne)
    ligne = re.sub(r"(;\s*-?\d+),(?=\d+\s*])", r"\1.", ligne)
    ouverts: list[list[Any]] = [[]]
    for signe in re.findall(r"""[][]|"[^"]*"|'[^']*'|[^][,;\s][^][,;]*""", ligne):
        if signe == "[":
            ouverts[-1].append([])
            ouverts.append(ouverts[-1][-1])
        elif signe == "]" and len(ouverts) > 1:
            ouverts.pop()
        else:
            est_texte = len(signe) > 1 and signe[0] == signe[-1] in "\"'"
            ouverts[-1].append(signe[1:-1] if est_texte else lire_valeur(signe))
    [[tableau]] = ouverts
    return tableau


def deviner(ligne: str) -> Any:
    """Ce dont la ligne a l'allure. Avec un type déclaré, un simple input() suffirait."""
    try:
        return lire_valeur(ligne)
    except ValueError:
        return ligne


def lire_plusieurs(combien: int) -> list[str]:
    """Des nombres sur une même ligne, ou bien une ligne par valeur."""
    ligne = input()
    mots = ligne.replace(";", " ").split()
    un_seul = est_nombre(ligne) and re.search(r"\s0\d\d\b", ligne)
    if len(mots) == combien and all(map(est_nombre, mots)) and not un_seul:
        return mots
    return [ligne] + [input() for _ in range(combien - 1)]


def lire_lignes(fichier: str) -> list[str]:
    """Les lignes non vides d'un fichier en UTF-8, cherché dans le dossier courant."""
    with open(fichier, encoding="utf-8-sig") as contenu:
        lignes = unicodedata.normalize("NFC", contenu.read()).split("\n")
    return [ligne for ligne in lignes if ligne.strip()]


def ligne_pleine(f: Any) -> str:
    """La ligne suivante, en sautant les lignes vides qui l'entourent."""
    ligne = f.readline()
    while ligne.isspace():
        ligne = f.readline()
    position = f.tell()
    while f.readline().isspace():
        position = f.tell()
    f.seek(position)
    return str(ligne).strip()


def fin_fichier(f: Any) -> bool:
    """S'il n'y a plus rien à lire. Le fichier n'avance pas."""
    position, suite = f.tell(), f.read(1)
    f.seek(position)
    return not suite


class Pointeur:
    """L'adresse d'une cellule : la copier ne copie pas sa cible."""

    __slots__ = ("cible", "numero")
    nombre = 0

    def __init__(self, cible: Any) -> None:
        Pointeur.nombre += 1
        self.cible, self.numero = cible, Pointeur.nombre

    def __repr__(self) -> str:
        return f"@{self.numero}"


def en_cle(x: Any) -> Any:
    """Ce qui peut changer ne peut pas être une clé, et Python confond True avec 1."""
    if isinstance(x, bool):  # si boolean
        return b"VRAI" if x else b"FAUX"
    if hasattr(x, "__dict__"):  # si record
        return (type(x), *map(en_cle, vars(x).values()))
    return tuple(map(en_cle, x)) if isinstance(x, list) else x


def depuis_cle(cle: Any) -> Any:
    """La valeur qui a donné cette clé."""
    if isinstance(cle, bytes):  # si boolean
        return cle == b"VRAI"
    if isinstance(cle, tuple) and cle and isinstance(cle[0], type):  # si record
        return cle[0](*map(depuis_cle, cle[1:]))
    return list(map(depuis_cle, cle)) if isinstance(cle, tuple) else cle


def reel_en_texte(x: float) -> str:
    """Douze chiffres significatifs, sans zéros inutiles."""
    if (x.is_integer() or abs(x) >= 1e12) and abs(x) < 1e15:
        return str(round(x))
    arrondi = Decimal(f"{x:.11e}").normalize()
    return f"{arrondi:f}" if -6 <= arrondi.adjusted() < 15 else f"{arrondi:e}".replace("+", "")


def en_texte(x: Any, guillemet: str = "") -> str:
    """Une valeur, telle que le pseudo-code l'affiche."""
    x = depuis_cle(x)  # si key
    if isinstance(x, bool):  # si boolean
        return "VRAI" if x else "FAUX"
    if x in (math.inf, -math.inf):  # si infinite
        return "∞" if x > 0 else "-∞"
    if isinstance(x, float):  # si real
        return reel_en_texte(x)
    if x is None:  # si null
        return "Vide"
    if x is ...:  # si unset
        return "?"
    if isinstance(x, list):  # si array
        return "[" + ", ".join([en_texte(case, '"') for case in x]) + "]"
    if isinstance(x, dict):  # si dictionary
        paires = [en_texte(c, '"') + " : " + en_texte(v, '"') for c, v in x.items()]
        return "{" + ", ".join(paires) + "}"
    if is_dataclass(x):  # si record
        champs = [c.rstrip("_") + ": " + en_texte(v, '"') for c, v in vars(x).items()]
        return "{" + ", ".join(champs) + "}"
    return guillemet + x + guillemet if isinstance(x, str) else str(x)


def ecrire(*elements: object, **options: Any) -> None:
    """Comme print, mais sans doubler une espace ni en mettre contre la ponctuation."""
    textes = [str(element) for element in elements if element != ""]
    ligne = ""
    for rang, texte in enumerate(textes, 1):
        colle = texte[0] in ")]," or (texte[0] == "." and rang == len(textes))
        if ligne and not (colle or ligne[-1] in "(['’" or ligne[-1].isspace() or texte[0].isspace()):
            ligne += " "
        ligne += texte
    print(ligne, **options)


def copie_de(x: Any) -> Any:
    """Une copie qui ne partage rien, à aucune profondeur."""
    if isinstance(x, list):
        return [copie_de(case) for case in x]
    if isinstance(x, dict):  # si dictionary
        return {cle: copie_de(valeur) for cle, valeur in x.items()}
    if hasattr(x, "__dict__"):  # si record
        return type(x)(*[copie_de(champ) for champ in vars(x).values()])
    return x


def indice_dans(t: Any, i: Any, premier: int) -> Any:
    """Une clé pour un dictionnaire ; sinon, un rang compté à partir de 0."""
    return i if isinstance(t, dict) else int(i) - premier


def case_de(t: Any, i: Any, premier: int) -> Any:
    """Une case d'un tableau, d'un texte ou d'un dictionnaire."""
    return t[indice_dans(t, i, premier)]


def ranger_dans(t: Any, i: Any, x: Any) -> None:
    """Comme t[i] = x, mais écrire juste après la dernière case allonge le tableau."""
    if isinstance(t, list) and i == len(t):
        t.append(x)
    else:
        t[i] = x


def avec_case(t: Any, i: Any, x: Any) -> Any:
    """Le même texte, ou le même tableau, sauf que la case i vaut x."""
    if isinstance(t, dict):  # si dictionary
        return {**t, i: x}
    return t[:i] + (x if isinstance(t, str) else [x]) + t[i + 1 :]


def redimensionne(t: list[Any], taille: int) -> list[Any]:
    """Le tableau coupé à cette taille, ou complété par des cases sans valeur."""
    return [t[i] if i < len(t) else ... for i in range(taille)]


def sont_egaux(a: Any, b: Any) -> bool:
    """Comme ==, mais un booléen n'est pas un nombre, et seuls comptent les champs."""
    if hasattr(a, "__dict__") and hasattr(b, "__dict__"):  # si record
        return sont_egaux([list(c) for c in vars(a).items()], [list(c) for c in vars(b).items()])
    if isinstance(a, dict) and isinstance(b, dict):  # si dictionary
        return a.keys() == b.keys() and all(sont_egaux(a[cle], b[cle]) for cle in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(sont_egaux, a, b))
    return isinstance(a, bool) == isinstance(b, bool) and a == b


def position_de(x: Any, t: Any) -> int:
    """Le rang du premier x dans t, compté à partir de 1, ou 0 s'il n'y est pas."""
    return int(t.index(x)) + 1 if x in t else 0


def position_exacte(x: Any, t: Any) -> int:
    """Le rang du premier x dans t, ou 0, sans prendre un booléen pour un nombre."""
    if isinstance(t, str):
        return t.find(x) + 1
    return next((rang for rang, case in enumerate(t, 1) if sont_egaux(x, case)), 0)


def est_dans(x: Any, t: Any) -> bool:
    """Une clé d'un dictionnaire, une case d'un tableau ou un morceau d'un texte."""
    return en_cle(x) in t if isinstance(t, dict) else position_exacte(x, t) > 0


def est_entre(bas: Any, x: Any, haut: Any) -> bool:
    """Un intervalle de nombres ne contient que des nombres ; de même pour les textes."""
    sortes = {type(bas), type(x), type(haut)}
    return (sortes <= {int, float} or sortes == {str}) and bas <= x <= haut


def additionner(a: Any, b: Any) -> Any:
    """Comme +, qui met aussi bout à bout un texte et n'importe quelle valeur."""
    return en_texte(a) + en_texte(b) if isinstance(a, str) or isinstance(b, str) else a + b


def diviser(a: Any, b: Any) -> Any:
    """Comme /, mais deux entiers dont la division tombe juste donnent un entier exact."""
    return a // b if isinstance(a + b, int) and a % b == 0 else a / b


def sauf_infini(calcul: Callable[[Any], Any], x: Any) -> Any:
    """L'infini reste l'infini, là où Python le refuse."""
    return x if abs(x) == math.inf else calcul(x)


def quotient_de(a: Any, b: Any) -> Any:
    """Comme //, qui accepte aussi l'infini."""
    return a / b if abs(a) == math.inf else int(a) // int(b)


def du_bon_cote(estimation: float, n: float, defaire: Callable[[int], int]) -> float:
    """Sur un grand entier, un arrondi ne doit pas faire franchir un nombre entier."""
    proche = round(estimation)
    if isinstance(n, float) or proche >= 2**51 or abs(estimation - proche) > proche * 1e-14:
        return estimation
    if n < defaire(proche):
        return min(estimation, math.nextafter(proche, -math.inf))
    return proche if n == defaire(proche) else max(estimation, math.nextafter(proche, math.inf))


def racine_de(x: float) -> float:
    """Comme math.sqrt, même pour un très grand entier."""
    estimation = math.isqrt(x) if isinstance(x, int) and x > 1e300 else math.sqrt(x)
    return float(du_bon_cote(estimation, x, lambda k: k * k))


def logarithme_de(x: float, base: int) -> float:
    """Comme math.log2 ou math.log10, même pour un très grand entier."""
    return float(du_bon_cote(math.log2(x) if base == 2 else math.log10(x), x, lambda k: base**k))


def en_entier(x: float) -> int:
    """L'entier juste en dessous, sauf si x ne s'écarte d'un entier que par un arrondi."""
    return round(x) if abs(x - round(x)) <= min(abs(x) * 5e-12, 1e-6) else math.floor(x)


def derniere_valeur(limite: float, pas: int) -> int:
    """Le dernier entier sur le chemin d'une limite."""
    return en_entier(limite) if pas > 0 else -en_entier(-limite)


def douze_chiffres(x: Any) -> Any:
    """Ce qu'AlgoBox garde d'un nombre qu'il range dans une variable."""
    return x if isinstance(x, (bool, str)) else float(f"{x:.11e}")


def arrondi_vers_le_haut(x: float, chiffres: float = 0) -> float:
    """L'arrondi d'AlgoBox : à mi-chemin, on monte."""
    return math.floor(x * math.pow(10, chiffres) + 0.5) / math.pow(10, chiffres)


def sans_partie(texte: str, debut: int, fin: int) -> str:
    return texte[:debut] + texte[fin:]


def arrondir(x: float) -> int:
    """Comme round, mais à mi-chemin on s'éloigne de zéro."""
    return int(x) + int(2 * (x - int(x)))


def arrondir_a(x: float, chiffres: int) -> Fraction:
    """L'arrondi à ce nombre de décimales, calculé comme sur le papier."""
    unite = Fraction(10) ** -chiffres
    return int(Fraction(str(x)) / unite + Fraction(1 if x > 0 else -1, 2)) * unite


def avec_chiffres(x: float, chiffres: int) -> float:
    """L'arrondi à ce nombre de décimales. Un entier reste un entier."""
    return x if abs(x) == float("inf") else type(x)(arrondir_a(x, chiffres))


def avec_decimales(x: float, decimales: int) -> str:
    """Le texte d'un nombre, avec exactement autant de décimales."""
    if abs(x) == math.inf:  # si infinite
        return "∞" if x > 0 else "-∞"
    return f"{Decimal(f'{arrondir_a(x, decimales) * 10**decimales}e-{decimales}'):f}"


def aligner_sur(texte: str, largeur: int) -> str:
    """Des espaces à gauche, ou à droite si la largeur est négative."""
    return texte.rjust(largeur).ljust(-largeur)


def sans_accents(texte: str) -> str:
    """Le texte sans accents ni cédilles."""
    signes = "".join(unicodedata.normalize("NFD", c) if c.isalpha() else c for c in texte)
    return unicodedata.normalize("NFC", "".join(c for c in signes if not unicodedata.combining(c)))


def en_anglais(couleur: str) -> str:
    noms = "noir gris blanc rouge orange jaune vert bleu violet rose marron"
    anglais = "black gray white red orange gold green blue purple hotpink brown"
    return anglais.split()[noms.split().index(couleur.strip().lower())]


def tracer_segment(x1: float, y1: float, x2: float, y2: float, couleur: str = "") -> None:
    """La tortue revient ensuite où elle était, avec le même crayon."""
    turtle.tracer(0)
    place, crayon = turtle.position(), turtle.pen()
    if couleur:
        turtle.pencolor(en_anglais(couleur))
    turtle.penup()
    turtle.goto(x1, y1)
    turtle.pendown()
    if (x1, y1) == (x2, y2):
        turtle.dot(4)
    else:
        turtle.goto(x2, y2)
    turtle.penup()
    turtle.goto(place)
    turtle.pen(crayon)


def tracer_point(x: float, y: float, couleur: str = "") -> None:
    tracer_segment(x, y, x, y, couleur)


def choisir_repere(xmin: float, xmax: float, ymin: float, ymax: float) -> None:
    turtle.hideturtle()
    turtle.setworldcoordinates(xmin, ymin, xmax, ymax)
    tracer_segment(xmin, 0, xmax, 0, "gris")
    tracer_segment(0, ymin, 0, ymax, "gris")


def cadrer() -> None:
    """Choisit le repère où tout le dessin tient."""
    turtle.update()
    toile = turtle.getcanvas()
    traits = [i for i in toile.find_all() if str(toile.type(i)) == "line"]
    nombres = [n for i in traits for n in toile.coords(i)]
    xs, ys = [0, *nombres[::2]], [0, *(-y for y in nombres[1::2])]
    dx, dy = (max(xs) - min(xs) or 1) / 20, (max(ys) - min(ys) or 1) / 20
    choisir_repere(min(xs) - dx, max(xs) + dx, min(ys) - dy, max(ys) + dy)

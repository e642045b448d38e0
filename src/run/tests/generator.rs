//! Writes random programs that really run, rich in what the optimiser touches.
//!
//! Every body has the same variables, and each keeps one type and about three items or more. So
//! most indices are valid and most runs end well; a few mistakes are slipped in on purpose.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Integer,
    Text,
    Row,
    Matrix,
    Record,
    /// A dictionary of rows.
    Table,
    List,
}

use Type::*;

const TYPES: [Type; 7] = [Integer, Text, Row, Matrix, Record, Table, List];
const VARIABLES: [(&str, Type); 10] = [
    ("a", Integer),
    ("b", Integer),
    ("s", Text),
    ("u", Text),
    ("t", Row),
    ("v", Row),
    ("m", Matrix),
    ("p", Record),
    ("d", Table),
    ("l", List),
];

const PRELUDE: &str = "\
Constante K ← 2
Constante L ← -K
Enregistrement Fiche
    n : entier
    nom : chaîne
    cases : tableau d'entiers
    lignes : tableau
FinEnregistrement
Enregistrement Maillon
    tête : tableau d'entiers
    suite : Maillon
FinEnregistrement
Fonction Paire(x, y)
    Retourner y, x
FinFonction
Fonction H(n)
    Écrire n
    Retourner n mod 3 + 1
FinFonction
Fonction Dé(n)
    Retourner Hasard(1, 3)
FinFonction
Fonction Neuve()
    Variable f : Fiche
    f.n ← 1; f.nom ← \"nom\"; f.cases ← [7, 8, 9]; f.lignes ← [f.cases, f.cases, [0, 0, 0]]
    Retourner f
FinFonction
";

/// What one program in three also has. Every body then has a pointer `q`, beside the global `r`.
const SHARED: &str = "\
Variables globales
    g : entier
    mot : chaîne
    rang : tableau d'entiers
    r : ^Fiche
    journal : Fichier Texte
Fonction Cellule()
    Variable c : ^Fiche
    Allouer(c)
    c^ ← Neuve()
    Retourner c
FinFonction
g ← 1; mot ← \"été\" * 20; rang ← [4, 5, 6]; r ← Cellule()
Ouvrir(\"journal.txt\", journal, \"w\")
";

struct Routine {
    result: Type,
    /// The type of each parameter, and whether it is `var`.
    parameters: Vec<(Type, bool)>,
}

struct Generator {
    rng: Rng,
    /// The routines written so far: no routine is recursive.
    routines: Vec<Routine>,
    /// Every body declares the same names, or a routine would seem to set the main program's.
    declared: Vec<&'static str>,
    shares: bool,
}

pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let declared = VARIABLES.iter().map(|it| it.0).filter(|_| rng.u32(..4) == 0).collect();
    let shares = seed % 3 == 2;
    let mut generator = Generator { rng, routines: Vec::new(), declared, shares };
    let routines: String = (0..5).map(|_| generator.routine()).collect();
    let main = generator.body(&[], 8);
    // What is not shown may be let go of earlier.
    let shown = VARIABLES.iter().filter(|_| !generator.one_in(3));
    let shown: String = shown.map(|(name, _)| format!(", {name}")).collect();
    let (start, end) = match shares {
        true => (SHARED, "Fermer(journal)\nÉcrire g, mot, rang, r^, Lignes(\"journal.txt\")\n"),
        false => ("", ""),
    };
    format!("{PRELUDE}{routines}{start}{main}Écrire a{shown}\n{end}")
}

impl Type {
    fn name(self) -> &'static str {
        match self {
            Integer => "entier",
            Text => "chaîne",
            Row => "tableau d'entiers",
            Matrix => "tableau de tableaux d'entiers",
            Record => "Fiche",
            Table => "dictionnaire",
            List => "Maillon",
        }
    }
}

impl Generator {
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.rng.usize(..among.len())]
    }

    fn routine(&mut self) -> String {
        let given: Vec<_> = VARIABLES.into_iter().filter(|_| self.one_in(3)).collect();
        let parameters: Vec<_> = given.iter().map(|&(_, ty)| (ty, self.one_in(3))).collect();
        let declare = |((name, _), &(ty, is_var)): (&(&str, Type), &(Type, bool))| {
            let ty = if self.one_in(3) { format!(" : {}", ty.name()) } else { String::new() };
            format!("{}{name}{ty}", if is_var { "var " } else { "" })
        };
        let header = given.iter().zip(&parameters).map(declare).collect::<Vec<_>>().join(" ; ");
        let (body, result) = (self.body(&given, 2), self.pick(&TYPES));
        let value = self.expr(result, 3);
        self.routines.push(Routine { result, parameters });
        format!(
            "Fonction F{}({header})\n{body}Retourner {value}\nFinFonction\n",
            self.routines.len()
        )
    }

    fn body(&mut self, given: &[(&str, Type)], statements: usize) -> String {
        let mut body = String::from("i ← 1; j ← 2; nom ← \"clé\"\n");
        if self.shares {
            body += self.pick(&["q ← r\n", "q ← Cellule()\n"]);
        }
        for (name, ty) in VARIABLES.into_iter().filter(|variable| !given.contains(variable)) {
            let target = if self.declared.contains(&name) {
                format!("Variable {name} : {}", ty.name())
            } else {
                name.into()
            };
            body += &format!("{target} ← {}\n", self.literal(ty));
        }
        body + &(0..statements).map(|_| self.statement(2)).collect::<String>()
    }

    fn statement(&mut self, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        let place = self.place(ty, 2);
        if self.shares && self.one_in(8) {
            return match self.rng.u32(..20) {
                0 => "Libérer(q)\nq ← Cellule()\n".into(),
                1..8 => self.pick(&["q ← r\n", "r ← q\n", "r ← Cellule()\n"]).into(),
                _ => format!("Écrire(journal, {})\n", self.expr(Integer, 2)),
            };
        }
        if self.one_in(4) {
            return self.structure_statement(ty, &place) + "\n";
        }
        match self.rng.u32(..if depth == 0 { 9 } else { 15 }) {
            0..3 => format!("{place} ← {}\n", self.expr(ty, 3)),
            3..5 => format!("{place} ← {}\n", self.grown(ty, &place, 3)),
            5 => format!("{} += {}\n", self.place(Integer, 2), self.expr(Integer, 2)),
            6 => format!("{}[{}] ← \"é\"\n", self.place(Text, 2), self.index(2)),
            7 => self.call(None, None, 2).map_or(String::new(), |call| call + "\n"),
            8 => format!("Écrire {}\n", self.expr(ty, 3)),
            9 => format!(
                "Pour k{depth} de 1 à 3\ni ← k{depth}\n{}{}FinPour\n",
                self.statement(depth - 1),
                self.statement(0)
            ),
            10 => {
                format!("Pour chaque b dans {}\n{}FinPour\n", self.place(Row, 1), self.statement(0))
            }
            11 => {
                let [first, second] = [(); 2].map(|()| self.statement(depth - 1));
                let way_out = self.pick(&["", "Si a mod 2 = 0 Alors Sortir FinSi\n"]);
                let (opener, closer) =
                    self.pick(&[("TantQue i < 3", "FinTantQue"), ("Répéter", "Jusqu'à i ≥ 3")]);
                format!("i ← 1\n{opener}\n{first}{way_out}{second}i ← Min(i + 1, 3)\n{closer}\n")
            }
            12 => {
                let [first, second] = [(); 2].map(|()| self.statement(0));
                // The export to Python refuses a `var` argument in a label, so no call.
                let (subject, label) = (self.grown(ty, &place, 1), self.expr(ty, 0));
                format!("Selon {subject}\nCas ({label}) :\n{first}Sinon\n{second}FinSelon\n")
            }
            // Taken out, changed, and perhaps put back.
            13 => {
                let (holder, other) = (self.place(ty, 0), self.statement(0));
                let (grown, back) = (self.grown(ty, &holder, 1), self.place(ty, 2));
                let back = self.pick(&[&place, &back]);
                format!("{holder} ← {place}\n{other}{holder} ← {grown}\n{back} ← {holder}\n")
            }
            _ => {
                let [first, second] = [(); 2].map(|()| self.expr(ty, 2));
                let [then, otherwise] = [(); 2].map(|()| self.statement(depth - 1));
                format!("Si {first} = {second} OU a < b Alors\n{then}Sinon\n{otherwise}FinSi\n")
            }
        }
    }

    /// One that leaves each row at least as long, and each table with its keys.
    fn structure_statement(&mut self, ty: Type, place: &str) -> String {
        let (other, row, table) = (self.place(ty, 1), self.place(Row, 1), "d");
        // A whole variable cannot be given two values.
        let other = if other == place { "autre".into() } else { other };
        match self.rng.u32(..8) {
            0 => format!("Ajouter({row}, {})", self.expr(Integer, 2)),
            1 => format!("Empiler({row}, {} + Dépiler({row}))", self.expr(Integer, 1)),
            2 if other != "autre" => format!("Échanger({place}, {other})"),
            3 => format!("{place}, {other} ← {}, {}", self.expr(ty, 2), self.grown(ty, place, 1)),
            4 => format!("{place}, {other} ← Paire({place}, {})", self.expr(ty, 2)),
            5 => format!("{table}[b] ← {row}\nSi b > 3 Alors Supprimer({table}, b) FinSi"),
            6 => format!("Pour chaque clé dans {table} Faire Enfiler({table}[clé], a) FinPour"),
            _ => {
                format!("Affirmer {} < ∞ ET ({row}[1] dans {row} OU a = K)", self.expr(Integer, 2))
            }
        }
    }

    fn literal(&mut self, ty: Type) -> String {
        self.pick::<&str>(match ty {
            Integer => &["0", "1", "5", "K", "L"],
            // Only a long text is worth taking from its variable.
            Text => &["\"abc\"", "(\"été\" * 20)"],
            Row => &["[1, 2, 3]", "[K, -K, 4, 4]", "Tableau(3, 1)"],
            Matrix => &["[[1, 2, 3], [4, 5, 6], [7, 8, 9]]", "Tableau(3, [3, 2, 1])"],
            Record => &["Neuve()"],
            Table => &["{\"clé\" : [1, 2, 3], 2 : [4, 5, 6], [1] : [7, 8, 9]}"],
            List => &["Maillon([3, 1, 2], Vide)"],
        })
        .into()
    }

    fn place(&mut self, ty: Type, depth: u32) -> String {
        let shared: &[&str] = match ty {
            Integer => &["g", "q^.n", "r->n"],
            Text => &["mot", "q^.nom"],
            Row => &["rang", "q^.cases", "r^.cases"],
            Matrix => &["r^.lignes"],
            Record => &["q^", "r^"],
            Table | List => &[],
        };
        if self.shares && !shared.is_empty() && self.one_in(4) {
            return self.pick(shared).into();
        }
        match (ty, self.rng.u32(..if depth == 0 { 2 } else { 5 })) {
            (Row, 2..) if self.one_in(2) => {
                let key = self.pick(&[
                    "\"clé\"",
                    "nom",
                    "nom",
                    "2",
                    "K",
                    "4 / 2.0",
                    "[1]",
                    "\"c\" & \"lé\"",
                ]);
                if self.one_in(4) { "l.tête".into() } else { format!("d[{key}]") }
            }
            (Integer, 2) => "p.n".into(),
            (Integer, 3..) => format!("{}[{}]", self.place(Row, depth), self.index(depth - 1)),
            (Text, 4) => "p.nom".into(),
            (Row, 2) => "p.cases".into(),
            (Row, 3..) => format!("{}[{}]", self.place(Matrix, depth), self.index(depth - 1)),
            (Matrix, 4) => "p.lignes".into(),
            _ => {
                let names: Vec<_> = VARIABLES.iter().filter(|(_, own)| *own == ty).collect();
                self.pick(&names).0.into()
            }
        }
    }

    fn index(&mut self, depth: u32) -> String {
        match self.rng.u32(..100) {
            0 => self.pick(&["0", "99", "1 / 0", "1.5"]).into(),
            1..40 => self.pick(&["1", "3", "i", "K"]).into(),
            40..45 => self.pick(&["Hasard(1, 3)", "Dé(a)"]).into(),
            45..55 => self.pick(&["H(a)", "H(Longueur(m))", "H(t[1])", "j + 1", "j - 1"]).into(),
            55..65 => "Longueur(a & \"\") mod 3 + 1".into(),
            _ => format!("({}) mod 3 + 1", self.expr(Integer, depth)),
        }
    }

    fn expr(&mut self, ty: Type, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 4 } else { 12 }) {
            0 => self.literal(ty),
            1..5 => self.place(ty, depth),
            5..7 => self.call(Some(ty), None, depth - 1).unwrap_or_else(|| self.place(ty, depth)),
            9 if ty == Integer => {
                let (row, take) =
                    (self.place(Row, 0), self.pick(&["Dépiler", "Défiler", "Sommet"]));
                if self.one_in(4) {
                    format!("{take}({row})")
                } else {
                    format!("Sommet({row}[1..2])")
                }
            }
            7..9 if ty == Integer => {
                let measured = self.pick(&[Text, Row, Matrix]);
                let place = self.place(measured, depth - 1);
                format!(
                    "Longueur({})",
                    if self.one_in(2) { place } else { self.grown(measured, &place, depth - 1) }
                )
            }
            _ => {
                let start = self.expr(ty, depth - 1);
                self.grown(ty, &start, depth - 1)
            }
        }
    }

    /// A value made from `start`, of the same type and hardly larger.
    fn grown(&mut self, ty: Type, start: &str, depth: u32) -> String {
        if self.one_in(3)
            && let Some(call) = self.call(Some(ty), Some(start), depth.saturating_sub(1))
        {
            return call;
        }
        match ty {
            Integer => format!("({start} + {})", self.expr(Integer, depth)),
            Text if self.one_in(4) => {
                format!("SousChaîne(a & \"œ\" & {start}, 2, Longueur({start}))")
            }
            Text if self.one_in(2) => {
                format!("({start} & {}[{}])", self.place(Text, depth), self.index(depth))
            }
            Text => format!("({start} & {})", self.expr(Integer, depth)),
            Row if self.one_in(2) => {
                let longer = format!("[{}, 0] + {start}", self.expr(Integer, depth));
                match self.rng.u32(..3) {
                    0 => format!("({longer})"),
                    1 => format!("SousTableau({longer}, 2, 3)"),
                    _ => format!("Concat({start}[1..2], [4])"),
                }
            }
            Row => format!("({start} + [{}])", self.expr(Integer, depth)),
            Matrix => format!("({start} + [{}])", self.expr(Row, depth)),
            List => format!("Maillon({}, {start})", self.expr(Row, depth)),
            Record | Table => start.into(),
        }
    }

    /// `start` is given to the copied parameters that have the result's type.
    fn call(&mut self, result: Option<Type>, start: Option<&str>, depth: u32) -> Option<String> {
        let suits = |&id: &usize| result.is_none_or(|result| self.routines[id].result == result);
        let suitable: Vec<usize> = (0..self.routines.len()).filter(suits).collect();
        let id = self.rng.choice(suitable)?;
        let mut arguments: Vec<String> = Vec::new();
        for (ty, is_var) in self.routines[id].parameters.clone() {
            let argument = match start {
                // The same whole variable cannot be passed by `var` twice.
                _ if is_var => std::iter::repeat_with(|| self.place(ty, 1))
                    .find(|place| !arguments.contains(place))?,
                Some(start) if Some(ty) == result => start.into(),
                _ => self.expr(ty, depth),
            };
            arguments.push(argument);
        }
        Some(format!("F{}({})", id + 1, arguments.join(", ")))
    }
}

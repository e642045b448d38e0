//! Flowcharts and trees of calls: their geometry is read back from the SVG.

use quick_xml::events::Event;

use crate::generator;
use crate::support::{Folder, files_under, project};

type Point = [i64; 2];

#[derive(Default)]
struct Picture {
    size: Point,
    /// The corners of each shape, clockwise.
    shapes: Vec<Vec<Point>>,
    segments: Vec<[Point; 2]>,
    /// With the corners of the room that each takes in a fixed-width font.
    texts: Vec<(String, [Point; 4])>,
}

fn corners([x, y]: Point, [width, height]: Point) -> [Point; 4] {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

fn read(svg: &str) -> Picture {
    let (mut reader, mut picture) = (quick_xml::Reader::from_str(svg), Picture::default());
    loop {
        let tag = match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return picture,
            _ => continue,
        };
        let value = |name: &str| {
            tag.try_get_attribute(name).unwrap().map_or(String::new(), |it| it.value.to_string())
        };
        let pair = |names: [&str; 2]| names.map(|name| value(name).parse::<i64>().unwrap());
        let numbers = Vec::from_iter(
            value("points").split([' ', ',']).filter_map(|it| it.parse::<i64>().ok()),
        );
        let points = numbers.as_chunks::<2>().0;
        match tag.name().0 {
            "svg" => picture.size = pair(["width", "height"]),
            "rect" if !value("x").is_empty() => {
                picture.shapes.push(corners(pair(["x", "y"]), pair(["width", "height"])).into())
            }
            "polygon" if points.len() > 3 => picture.shapes.push(points.into()),
            "polyline" => picture.segments.extend(points.array_windows()),
            "text" => {
                let raw = reader.read_text(tag.name()).unwrap();
                let text = quick_xml::escape::unescape(&raw).unwrap().into_owned();
                let ([x, y], width) = (pair(["x", "y"]), text.chars().count() as i64 * 79 / 10);
                picture.texts.push((text, corners([x - width / 2, y - 10], [width, 13])));
            }
            _ => {}
        }
    }
}

fn is_inside([x, y]: Point, shape: &[Point]) -> bool {
    let ends = shape.iter().cycle().skip(1);
    shape.iter().zip(ends).all(|([ax, ay], [bx, by])| (bx - ax) * (y - ay) > (by - ay) * (x - ax))
}

/// Whether two segments along the axes meet elsewhere than at an end.
fn cross([[ax, ay], [bx, by]]: [Point; 2], [[cx, cy], [dx, dy]]: [Point; 2]) -> bool {
    let is_between =
        |it: i64, first: i64, second: i64| first.min(second) < it && it < first.max(second);
    ay == by && cx == dx && is_between(cx, ax, bx) && is_between(ay, cy, dy)
}

fn check(svg: &str, name: &str) {
    let Picture { size, shapes, segments, texts } = read(svg);
    let page = corners([0, 0], size);
    let points = shapes
        .iter()
        .flatten()
        .chain(segments.iter().flatten())
        .chain(texts.iter().flat_map(|it| &it.1));
    assert!(points.into_iter().all(|&point| is_inside(point, &page)), "{name} leaves its page");
    for &segment in &segments {
        assert!(
            !segments.iter().any(|&other| cross(segment, other)),
            "{name}: {segment:?} is crossed"
        );
        // The two bars of a call lie inside its box, from side to side.
        let is_bar = |shape: &[Point]| segment[0][1] == shape[0][1] && segment[1][1] == shape[2][1];
        for shape in shapes
            .iter()
            .filter(|shape| !is_bar(shape))
            .map(|shape| &shape[..])
            .chain(texts.iter().map(|it| &it.1[..]))
        {
            let [[ax, ay], [bx, by]] = segment;
            let centre = [0, 1]
                .map(|axis| shape.iter().map(|it| it[axis]).sum::<i64>() / shape.len() as i64);
            let nearest =
                [centre[0].clamp(ax.min(bx), ax.max(bx)), centre[1].clamp(ay.min(by), ay.max(by))];
            assert!(!is_inside(nearest, shape), "{name}: {segment:?} goes through {shape:?}");
        }
    }
    for (text, room) in &texts {
        let holders =
            shapes.iter().filter(|shape| room.iter().any(|&corner| is_inside(corner, shape)));
        let is_whole = Vec::from_iter(
            holders.map(|shape| room.iter().all(|&corner| is_inside(corner, shape))),
        );
        let is_answer = ["oui", "non", "suivant", "fini"].contains(&&**text);
        assert_eq!(is_whole, if is_answer { vec![] } else { vec![true] }, "{name}: {text}");
    }
}

/// Blocks of every kind inside each other, with every way to leave them.
fn tangle(rng: &mut fastrand::Rng, depth: u32, is_in_loop: bool) -> String {
    let mut text = String::new();
    for _ in 0..rng.u32(..4) {
        let (kind, test) = (
            rng.u32(..if depth == 0 { 4 } else { 10 }),
            format!("n{} > 0", " + n".repeat(rng.usize(..12))),
        );
        let mut inner = |is_loop| tangle(rng, depth - 1, is_in_loop || is_loop);
        text += &match kind {
            0 if is_in_loop => "Sortir\n".into(),
            1 => "Retourner\n".into(),
            0..4 => format!("Écrire {test}\n"),
            4 => format!("Si {test} Alors\n{}FinSi\n", inner(false)),
            5 => format!(
                "Si n > 1 Alors\n{}SinonSi {test} Alors\n{}Sinon\n{}FinSi\n",
                inner(false),
                inner(false),
                inner(false)
            ),
            6 => {
                format!(
                    "Selon n\nCas 1 : // peut rester vide\n{}Cas 2, 3 :\n{}FinSelon\n",
                    inner(false),
                    inner(false)
                )
            }
            7 => format!("Pour i{depth} de 1 à n Faire\n{}FinPour\n", inner(true)),
            8 => format!("TantQue {test} Faire\n{}FinTantQue\n", inner(true)),
            _ => format!("Répéter\n{}Jusqu'à {test}\n", inner(true)),
        };
    }
    text
}

#[test]
fn no_line_crosses_and_no_label_is_clipped() {
    let folder = Folder::new();
    for path in files_under("programs", "algo")
        .into_iter()
        .chain([project("tests/suite/samples/ailleurs.algo")])
    {
        let path = path.to_str().unwrap();
        check(&folder.exactly(&["export", path, "--to", "svg"], "").exits(0).stdout, path);
    }
    let tangled = |seed| {
        format!(
            "Procédure P(n)\n{}FinProcédure\n",
            tangle(&mut fastrand::Rng::with_seed(seed), 3, false)
        )
    };
    for program in (0..200).map(tangled).chain((0..3).map(generator::program)) {
        check(&folder.piped("export - --to svg", &program).exits(0).stdout, &program);
    }
}

#[test]
fn a_flowchart_follows_the_program_and_keeps_its_text() {
    let folder =
        Folder::with("Répéter\nLire x\nSi x = \"</text>&\" Alors Sortir FinSi\nJusqu'à FAUX");
    let texts =
        read(&folder.algo("export essai.algo --to svg").stdout).texts.into_iter().map(|it| it.0);
    let expected = "Début|Lire x|x = \"</text>&\"\u{a0}?|oui|non|A|FAUX\u{a0}?|non|oui|A|Fin";
    assert_eq!(Vec::from_iter(texts).join("|"), expected);
}

#[test]
fn the_tree_of_calls_shows_its_repeats() {
    let folder = Folder::with_figures(&["monnaie/recursif"]);
    let svg = folder.algo("trace recursif.algo --view calls --format svg -i 6").exits(0).stdout;
    check(&svg, "the tree");
    let picture = read(&svg);
    assert_eq!(picture.shapes.len(), 24);
    assert_eq!(picture.texts.iter().filter(|(text, _)| text.ends_with("e fois")).count(), 17);
    folder
        .algo("trace recursif.algo --format svg -i 15 -b illimité")
        .exits(2)
        .prints("")
        .says("1000 appels");
    folder.algo("trace recursif.algo --format svg --view table").exits(2).says("--view calls");
}

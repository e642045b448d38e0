use super::fit::Curve;
use super::growth::describe;
use crate::base::range::Range;

const RANGES: [&str; 5] = ["1..20", "1..30", "10..200:10", "8..1024:x2", "1..100"];

fn growth(range: &str, mut steps: impl FnMut(f64) -> f64) -> String {
    let range = Range::parse(range).unwrap();
    let inputs = range.inputs().map(|lines| lines[0].parse::<f64>().unwrap());
    describe(inputs.map(|n| (n, steps(n).round())).collect(), "").unwrap_or_default()
}

fn merge_sort(n: f64) -> f64 {
    let half = (n / 2.0).floor();
    if n < 2.0 { 3.0 } else { 8.0 + 4.0 * n + merge_sort(half) + merge_sort(n - half) }
}

const COSTS: [(&str, Curve); 6] = [
    ("log n", |n| 4.0 * n.log2().floor() + 5.0),
    ("n", |n| 24.0 * n - 15.0),
    ("n log n", merge_sort),
    ("n log n", |n| n * (3.0 * n.log2().floor() + 4.0) + 2.0),
    ("n²", |n| 1.5 * n * n + 9.0 * n + 4.0),
    ("n³", |n| 2.0 * n.powi(3) + 2.0 * n * n + 2.0 * n + 3.0),
];

#[test]
fn each_usual_cost_has_its_words() {
    assert_eq!(growth("1..20", |_| 7.0), "toujours 7 pas");
    assert_eq!(growth("1..20", COSTS[1].1), "environ +24 pas par unité, comme n");
    assert_eq!(growth("1..20", COSTS[4].1), "environ ×4 quand l'entrée double, comme n²");
    assert_eq!(
        growth("1..20", |n| 5.0 * n.exp2() - 3.0),
        "environ ×2 par unité : c'est exponentiel"
    );
    assert_eq!(growth("1..20", |n| 10.0 + 50.0 * (n % 2.0)), "irrégulière, entre 10 et 60 pas");
    for range in ["1..15", "1..20", "1..100", "2..4096:x2"] {
        assert_eq!(growth(range, COSTS[0].1), "environ +4 pas quand l'entrée double, comme log n");
    }
    assert!(growth("1..10", |n| (1..=n as u32).map(f64::from).product()).contains("exponentiel"));
    assert!(growth("17..30", merge_sort).contains("essayez"));
    assert!(growth("1..5", |n| 9.0 * 1.6_f64.powf(n) + 8.0 * n).contains("trop petites"));
    assert_eq!(growth("1..2", |n| n), "");
}

#[test]
fn doublings_tell_them_all_apart() {
    for (name, cost) in COSTS {
        let said = growth("8..1024:x2", cost);
        assert!(said.ends_with(&format!("comme {name}")), "{name}: {said}");
    }
}

/// Random data make a cost vary, the less so as the input grows.
#[test]
fn a_wrong_order_is_almost_never_named() {
    let (mut chance, mut wrong, mut named, mut all) =
        (fastrand::Rng::with_seed(1), Vec::new(), 0, 0);
    for (name, cost) in COSTS {
        for (range, noise) in
            RANGES.into_iter().flat_map(|it| [0.0, 0.1, 0.5].map(|noise| (it, noise)))
        {
            for _ in 0..20 {
                let noise = if name == "log n" { noise / 4.0 } else { noise };
                let said = growth(range, |n| {
                    cost(n) * (1.0 + noise * (2.0 * chance.f64() - 1.0) / n.sqrt())
                });
                all += 1;
                if said.ends_with(&format!("comme {name}")) {
                    named += 1;
                } else if !said.contains("essayez") {
                    wrong.push(format!("{name} on {range} ± {noise}: {said}"));
                }
            }
        }
    }
    assert!(wrong.len() * 200 < all && named * 2 > all, "{named} of {all}: {wrong:#?}");
}

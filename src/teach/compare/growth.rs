//! Puts into words how steps grow with the input, or says that these inputs cannot tell.

use super::fit::{Curve, Fit, Point, line};
use crate::base::french::list;
use crate::base::limits;

/// A way to grow: its own curve, then the slower ones that usually come with it.
struct Order {
    name: &'static str,
    curves: &'static [Curve],
    degree: f64,
    /// How much of the largest input's steps its own curve must be able to stand for.
    least_share: f64,
}

const N: Curve = |n| n;
const SQUARE: Curve = |n| n * n;
const CUBE: Curve = |n| n.powi(3);
const ORDERS: [Order; 7] = [
    Order { name: "log n", curves: &[f64::log2], degree: 0.0, least_share: 0.0 },
    Order { name: "√n", curves: &[f64::sqrt], degree: 0.5, least_share: 0.0 },
    Order { name: "n", curves: &[N], degree: 1.0, least_share: 0.0 },
    Order { name: "n log n", curves: &[|n| n * n.log2(), N], degree: 1.2, least_share: 0.5 },
    Order { name: "n²", curves: &[SQUARE, N], degree: 2.0, least_share: 0.35 },
    Order { name: "n³", curves: &[CUBE, SQUARE, N], degree: 3.0, least_share: 0.7 },
    Order { name: "n⁴", curves: &[|n| n.powi(4), CUBE, SQUARE], degree: 4.0, least_share: 0.8 },
];
/// A cost that halves its input rises by stairs, which start at one of these places.
const STAIRS: [Curve; 3] =
    [|n| n.log2().floor(), |n| n.log2().ceil(), |n| (n + 1.0).log2().floor()];

/// The typical error, as a share of the steps, beyond which a curve says nothing.
const WORST_ERROR: f64 = 0.3;
/// An order is only ruled out if it fits this many times worse than the best, and this badly.
const CLEARLY: f64 = 1.6;
const SLIGHT_ERROR: f64 = 0.005;
/// Below it, an exponential may pass for a square.
const SMALLEST_TELLING_INPUT: f64 = 8.0;

/// `None` if there are too few points to say anything. `option` is how a user asks for a range.
pub fn describe(mut points: Vec<Point>, option: &str) -> Option<String> {
    points.retain(|point| point.0 > 0.0);
    points.sort_by(|first, second| first.0.total_cmp(&second.0));
    points.dedup_by(|first, second| first.0 == second.0);
    // Small inputs mostly show the cost of starting.
    let dropped = points.len().checked_sub(3)?.saturating_sub(2).min(points.len() / 4);
    let (tail, last) = (&points[dropped..], points[points.len() - 1]);

    let stairs = STAIRS.iter().find_map(|&stairs| exact(&points[1..], &[stairs]));
    let rises = points.windows(2).filter(|pair| pair[1].1 > pair[0].1).count();
    if let Some(fit) = stairs
        && rises > 2
    {
        return Some(ORDERS[0].in_words(fit.weights[0]));
    }
    if tail.iter().all(|point| point.1 == last.1) {
        let scope = if points[0].1 == last.1 { "" } else { " pour les plus grandes entrées" };
        return Some(format!("toujours {} pas{scope}", last.1));
    }
    let exactly = ORDERS.iter().find_map(|order| Some((order, exact(tail, order.curves)?)));
    if let Some(factor) = exponential(tail)
        && exactly.is_none()
    {
        return Some(format!("environ ×{} par unité : c'est exponentiel", rounded(factor)));
    }
    if last.0 < SMALLEST_TELLING_INPUT && exactly.as_ref().is_none_or(|it| it.0.degree != 1.0) {
        return Some(format!(
            "ces entrées sont trop petites pour conclure : essayez « {option}1..20 »"
        ));
    }
    let fitting =
        exactly.map_or_else(|| plausible(tail), |(order, fit)| vec![(order, fit.weights[0])]);
    let advice = |likely: &Order| format!("essayez « {option}{} »", wider_range(last, likely));
    // Over so short a span, a merge sort's steps are exactly on a straight line.
    let is_narrow = last.0 < 2.5 * tail[0].0 || tail.len() < 4;
    Some(match &fitting[..] {
        [] if points.is_sorted_by(|first, second| first.1 <= second.1) => {
            format!("en hausse, mais sans courbe nette : {}", advice(&ORDERS[2]))
        }
        [] if tail.is_sorted_by(|first, second| first.1 >= second.1) => {
            format!("en baisse, jusqu'à {} pas", last.1)
        }
        [] => {
            let steps = || points.iter().map(|point| point.1);
            let (fewest, most) = (steps().fold(f64::MAX, f64::min), steps().fold(0.0, f64::max));
            format!("irrégulière, entre {fewest} et {most} pas")
        }
        &[(order, weight)] if is_narrow => format!(
            "{}, mais ces entrées sont trop proches ou trop peu nombreuses pour conclure : {}",
            order.rate(weight),
            advice(order)
        ),
        &[(order, weight)] => order.in_words(weight),
        several => format!(
            "ces entrées ne permettent pas de départager {} : {}",
            list(several.iter().map(|(order, _)| order.name)),
            advice(several[several.len() / 2].0)
        ),
    })
}

impl Order {
    /// `weight` is that of its own curve.
    fn rate(&self, weight: f64) -> String {
        match self.name {
            "log n" => format!("environ +{} pas quand l'entrée double", rounded(weight)),
            "n" => format!("environ +{} pas par unité", rounded(weight)),
            "n log n" => "un peu plus de ×2 quand l'entrée double".into(),
            _ => format!("environ ×{} quand l'entrée double", rounded(self.degree.exp2())),
        }
    }

    fn in_words(&self, weight: f64) -> String {
        format!("{}, comme {}", self.rate(weight), self.name)
    }

    /// The order's least error, and the weight of its curve, if no curve is taken away from
    /// another.
    fn nearest(&self, points: &[Point]) -> Option<(f64, f64)> {
        let (own, last) = (self.curves[0], points[points.len() - 1]);
        // Over a wide span, the slower curves have had room to fade.
        let is_wide = self.degree >= 2.0 && last.0 >= 16.0 * points[0].0;
        let share = if is_wide { self.least_share.max(0.7) } else { self.least_share };
        let least = share * last.1 / own(last.0);
        let choices = 0..1_usize << (self.curves.len() - 1);
        let fits = choices.flat_map(|chosen| {
            let slower =
                self.curves[1..].iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1);
            let curves: Vec<Curve> = [own].into_iter().chain(slower.map(|(_, it)| *it)).collect();
            let free = Fit::of(points, &curves).filter(|fit| fit.weights[0] > least);
            let held = if least > 0.0 {
                Fit::above(points, |n| least * own(n), &curves[1..])
            } else {
                None
            };
            free.map(|fit| (fit.weights[0], fit)).or(held.map(|fit| (least, fit)))
        });
        (fits.filter(|(_, fit)| fit.weights.iter().all(|&weight| weight >= 0.0)))
            .map(|(weight, fit)| (fit.error, weight))
            .min_by(|first, second| first.0.total_cmp(&second.0))
    }
}

/// A fit that is within a step of every point, and could not be so by luck.
fn exact(points: &[Point], curves: &[Curve]) -> Option<Fit> {
    let rise = points.last()?.1 - points[0].1;
    // The more curves there are, the more easily they pass near any points.
    let slack = [1.0, 0.5, 0.01][curves.len() - 1];
    let is_exact = |fit: &Fit| fit.worst <= (rise / 100.0).min(slack) && fit.weights[0] > 0.0;
    if points.len() > 2 * curves.len() { Fit::of(points, curves).filter(is_exact) } else { None }
}

/// The orders that cannot be ruled out, slowest first, each with the weight of its curve.
fn plausible(points: &[Point]) -> Vec<(&'static Order, f64)> {
    let fits: Vec<_> =
        ORDERS.iter().filter_map(|order| Some((order, order.nearest(points)?))).collect();
    let best = fits.iter().map(|(_, (error, _))| *error).fold(f64::MAX, f64::min);
    let has_trend = Fit::of(points, &[]).is_some_and(|flat| flat.error > CLEARLY * best);
    if !has_trend || best >= WORST_ERROR {
        return Vec::new();
    }
    // With few points, the best may be so by luck.
    let margin = CLEARLY + 4.0 / (points.len() as f64 - 2.0);
    let is_close = |error: f64| error <= (margin * best).max(SLIGHT_ERROR);
    let close = fits.into_iter().filter(|(_, (error, _))| is_close(*error));
    close.map(|(order, (_, weight))| (order, weight)).collect()
}

/// The factor for each unit, if that describes the steps far better than a power does.
fn exponential(points: &[Point]) -> Option<f64> {
    let logarithms = |points: &[Point], scale: Curve| {
        line(points.iter().map(move |&(n, steps)| (scale(n), steps.max(1.0).ln())))
    };
    let ((_, as_exponential), (degree, as_power)) =
        (logarithms(points, N), logarithms(points, f64::ln));
    let later = &points[(points.len() - 1) / 2..];
    let is_steep = degree > 1.5 && logarithms(later, f64::ln).0 > 2.5;
    (is_steep && as_exponential < 0.55 * as_power).then(|| logarithms(later, N).0.exp())
}

/// Doublings that go far enough, and should stay within the budget.
fn wider_range((input, steps): Point, likely: &Order) -> String {
    let room = limits::COMPARE_BUDGET as f64 / 2.0 / steps.max(1.0);
    let farthest =
        (input * room.powf(1.0 / likely.degree.max(0.5))).min((32.0 * input).max(1024.0));
    let last = farthest.max(2.0 * input).log2().floor().exp2();
    format!("{}..{last}:x2", (last / 128.0).clamp(2.0, 64.0))
}

/// Two significant digits, or the whole number. The point is the language's own.
fn rounded(number: f64) -> String {
    let decimals = (1.0 - number.abs().max(1e-6).log10().floor()).max(0.0) as usize;
    let text = format!("{number:.decimals$}");
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

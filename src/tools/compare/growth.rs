//! Puts into words how steps grow with the input: the simplest curve that fits the larger inputs.

/// How far from a curve, as a share of the steps, the worst point may be.
const TOLERANCE: f64 = 0.2;

/// `points` are inputs with their steps. `None` if there are too few to say anything.
pub fn describe(mut points: Vec<(f64, f64)>) -> Option<String> {
    points.sort_by(|first, second| first.0.total_cmp(&second.0));
    points.dedup_by(|first, second| first.0 == second.0);
    // Small inputs mostly show the cost of starting.
    let tail = points.get(
        points.len().checked_sub(3)?.min(points.len() / 2).min(points.len().saturating_sub(4))..,
    )?;
    let (first, last) = (tail[0], tail[tail.len() - 1]);
    if tail.iter().all(|point| point.1 == first.1) && staircase(&points).is_none() {
        return Some(format!(
            "toujours {} pas{}",
            first.1,
            if points[0].1 == first.1 { "" } else { " pour les plus grandes entrées" }
        ));
    }

    let same = |x: f64| x;
    let (linear, exponential) =
        (Fit::of(tail, same, same, same), Fit::of(tail, same, f64::ln, f64::exp));
    let (power, logarithmic) =
        (Fit::of(tail, f64::ln, f64::ln, f64::exp), Fit::of(tail, f64::log2, same, same));
    // A curve must explain most of the variation, and a less simple one must fit clearly better.
    let variation = (last.1 - first.1).abs() / last.1.max(first.1);
    let mut best = (TOLERANCE.min(variation / 4.0), None);
    let mut consider = |fit: Fit, is_plausible: bool, words: String| {
        if is_plausible && fit.error < best.0 {
            best = (fit.error / 2.0, Some(words));
        }
    };
    consider(
        linear,
        true,
        format!(
            "environ {}{} pas par unité",
            if linear.slope < 0.0 { "" } else { "+" },
            rounded(linear.slope)
        ),
    );
    let doubling = format!("environ ×{} quand l'entrée double", rounded(power.slope.exp2()));
    consider(power, power.slope > 1.15 || (0.3..0.8).contains(&power.slope), doubling);
    consider(
        exponential,
        exponential.slope > 0.08,
        format!("environ ×{} par unité", rounded(exponential.slope.exp())),
    );
    let is_slow = power.slope > 0.0 && power.slope < 0.6 && last.0 >= 3.0 * first.0;
    consider(
        logarithmic,
        is_slow,
        format!("environ +{} pas quand l'entrée double", rounded(logarithmic.slope)),
    );

    let (fewest, most) = points.iter().fold((f64::MAX, 0.0_f64), |(fewest, most), point| {
        (fewest.min(point.1), most.max(point.1))
    });
    Some(
        best.1
            .or_else(|| staircase(&points))
            .unwrap_or_else(|| format!("irrégulière, entre {fewest} et {most} pas")),
    )
}

/// A logarithmic cost rises by stairs, which only show over all the inputs.
fn staircase(points: &[(f64, f64)]) -> Option<String> {
    let points = &points[points.iter().position(|point| point.0 >= 2.0)?..];
    let fit = Fit::of(points, f64::log2, |y| y, |y| y);
    let rises = points.windows(2).filter(|pair| pair[1].1 > pair[0].1).count();
    let is_staircase = rises >= 2
        && points.is_sorted_by(|first, second| first.1 <= second.1)
        && fit.error < 1.5 * TOLERANCE;
    is_staircase
        .then(|| format!("environ +{} pas quand l'entrée double", fit.slope.round().max(1.0)))
}

/// A straight line through the points, once each axis has been put on some scale.
#[derive(Clone, Copy)]
struct Fit {
    slope: f64,
    /// That of the worst point, as a share of its steps; infinite where a scale does not apply.
    error: f64,
}

impl Fit {
    fn of(
        points: &[(f64, f64)],
        scale_x: fn(f64) -> f64,
        scale_y: fn(f64) -> f64,
        unscale_y: fn(f64) -> f64,
    ) -> Self {
        let scaled: Vec<(f64, f64)> =
            points.iter().map(|&(x, y)| (scale_x(x), scale_y(y))).collect();
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            scaled.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / scaled.len() as f64
        };
        let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
        let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
        let errors = points.iter().map(|&(x, y)| {
            (unscale_y(mean_y + slope * (scale_x(x) - mean_x)) - y).abs() / y.max(1.0)
        });
        Self {
            slope,
            error: if slope.is_finite() { errors.fold(0.0, f64::max) } else { f64::INFINITY },
        }
    }
}

/// Two significant digits, or the whole number. The point is the language's own.
fn rounded(number: f64) -> String {
    let decimals = (1.0 - number.abs().max(1e-6).log10().floor()).max(0.0) as usize;
    let text = format!("{number:.decimals$}");
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

#[cfg(test)]
mod tests {
    fn growth(inputs: impl Iterator<Item = i32>, steps: fn(f64) -> f64) -> String {
        super::describe(inputs.map(|n| (n.into(), steps(n.into()).round())).collect())
            .unwrap_or_default()
    }

    #[test]
    fn each_usual_cost_is_told_from_the_others() {
        assert_eq!(growth(1..=20, |_| 7.0), "toujours 7 pas");
        assert_eq!(growth(1..=20, |n| 24.0 * n - 15.0), "environ +24 pas par unité");
        assert_eq!(growth(1..=20, |n| 3.0 * n * n), "environ ×4 quand l'entrée double");
        assert_eq!(growth(1..=20, |n| 5.0 * n.exp2() - 3.0), "environ ×2 par unité");
        assert_eq!(
            growth((1..=12).map(|k| 1 << k), |n| 3.0 * n.log2() + 4.0),
            "environ +3 pas quand l'entrée double"
        );
        assert_eq!(growth(1..=20, |n| 10.0 + 50.0 * (n % 2.0)), "irrégulière, entre 10 et 60 pas");
        for largest in [15, 20, 100] {
            assert_eq!(
                growth(1..=largest, |n| 2.0 * n.log2().floor() + 4.0),
                "environ +2 pas quand l'entrée double"
            );
        }
        assert_eq!(growth(1..=2, |n| n), "");
    }
}

//! Least squares. An error counts as a share of the steps, and less for a small input, whose cost
//! owes more to chance and to the start.

/// An input, and the steps that it takes.
pub type Point = (f64, f64);
pub type Curve = fn(f64) -> f64;

/// A constant, plus a multiple of each of some curves.
pub struct Fit {
    /// The weight of each curve.
    pub weights: Vec<f64>,
    /// The typical error, as a share of the steps. More curves do not lower it by themselves.
    pub error: f64,
    /// The largest error, in steps.
    pub worst: f64,
}

impl Fit {
    /// `None` if there are no more points than unknowns.
    pub fn of(points: &[Point], curves: &[Curve]) -> Option<Self> {
        Self::above(points, |_| 0.0, curves)
    }

    /// Fits the curves to what is left of the steps once `known` is taken off.
    pub fn above(points: &[Point], known: impl Fn(f64) -> f64, curves: &[Curve]) -> Option<Self> {
        let freedom = points.len().checked_sub(curves.len() + 1).filter(|&spare| spare > 0)?;
        let largest = points[points.len() - 1].0;
        let scale = |(input, steps): Point| steps.max(1.0) * (largest / input).sqrt();
        let column = |value: &dyn Fn(Point) -> f64| -> Vec<f64> {
            points.iter().map(|&point| value(point) / scale(point)).collect()
        };
        let mut columns = vec![column(&|_| 1.0)];
        columns.extend(curves.iter().map(|curve| column(&|(x, _)| curve(x))));
        columns.push(column(&|(x, y)| y - known(x)));

        // Gram and Schmidt's method, which leaves the errors in the last column.
        let unknowns = columns.len() - 1;
        let mut ratios = vec![vec![0.0; columns.len()]; unknowns];
        for (done, ratios) in ratios.iter_mut().enumerate() {
            let axis = columns[done].clone();
            for (column, ratio) in columns.iter_mut().zip(ratios).skip(done + 1) {
                *ratio = dot(column, &axis) / dot(&axis, &axis);
                column.iter_mut().zip(&axis).for_each(|(cell, along)| *cell -= *ratio * along);
            }
        }
        let mut weights = vec![0.0; unknowns];
        for at in (0..unknowns).rev() {
            weights[at] = ratios[at][unknowns] - dot(&ratios[at][..unknowns], &weights);
        }
        let errors = &columns[unknowns];
        let in_steps = errors.iter().zip(points).map(|(error, &point)| error.abs() * scale(point));
        let error = (dot(errors, errors) / freedom as f64).sqrt();
        let (weights, worst) = (weights.split_off(1), in_steps.fold(0.0, f64::max));
        error.is_finite().then_some(Self { weights, error, worst })
    }
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// The slope of the straight line nearest to some points, and their typical distance from it.
pub fn line(points: impl Iterator<Item = Point> + Clone) -> (f64, f64) {
    let count = points.clone().count() as f64;
    let mean = |of: &dyn Fn(Point) -> f64| points.clone().map(of).sum::<f64>() / count;
    let (mean_x, mean_y) = (mean(&|(x, _)| x), mean(&|(_, y)| y));
    let slope = mean(&|(x, y)| (x - mean_x) * (y - mean_y)) / mean(&|(x, _)| (x - mean_x).powi(2));
    (slope, mean(&|(x, y)| (y - mean_y - slope * (x - mean_x)).powi(2)).sqrt())
}

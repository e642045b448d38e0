//! A range of inputs: `1..20`, `10..100:10` or `8..1024:x2`, both ends included.

use crate::base::french::grouped;
use crate::base::limits;

#[derive(Clone, Debug)]
pub struct Range(Vec<i64>);

impl Range {
    /// The error follows « il faut ».
    pub fn parse(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let (ends, pace) = text.split_once(':').unwrap_or((text, "1"));
        let (low, high) = (ends.split_once(".."))
            .and_then(|(low, high)| number(low).zip(number(high)))
            .ok_or("deux entiers, comme 1..20, 10..100:10 ou 8..1024:x2")?;
        if low > high {
            return Err("mettre la plus petite borne en premier".into());
        }
        let (factor, step) = match pace.trim().strip_prefix(['x', 'X', '×', '*']).map(number) {
            Some(Some(factor @ 2..)) if low > 0 => (factor, 0),
            Some(_) => return Err("un facteur de 2 ou plus, et partir de 1 ou plus".into()),
            None => (1, number(pace).filter(|&step| step > 0).ok_or("un pas de 1 ou plus")?),
        };
        let next = |value: &i64| value.checked_mul(factor)?.checked_add(step);
        let values = std::iter::successors(Some(low), next).take_while(|&value| value <= high);
        let values: Vec<i64> = values.take(limits::RANGE_INPUTS + 1).collect();
        if values.len() > limits::RANGE_INPUTS {
            return Err(format!("au plus {} valeurs", grouped(limits::RANGE_INPUTS as u64)));
        }
        Ok(Self(values))
    }

    pub fn numbers(&self) -> &[i64] {
        &self.0
    }

    /// The lines of each run.
    pub fn inputs(&self) -> impl Iterator<Item = Vec<String>> {
        self.0.iter().map(|number| vec![number.to_string()])
    }
}

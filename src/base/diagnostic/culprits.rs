//! The values that a snapshot keeps of an error met while running.

use super::{Fault, Sample, Sort};

impl Fault {
    /// What tells two errors of one code apart. Snapshots hold it, so it never changes.
    pub(super) fn culprits(&self) -> String {
        let plain = |sample: &Sample| match sample.sort {
            Sort::Array | Sort::Record | Sort::Dictionary | Sort::Several | Sort::Unset => {
                "…".into()
            }
            _ => sample.text.clone(),
        };
        match self {
            Self::UnsetVariable { name } | Self::UnsetConstant { name } => name.to_string(),
            // The rest of the name may be spelt as in the source.
            Self::UnsetCell { name } => (name.strip_suffix(']'))
                .and_then(|name| name.rsplit_once('[')?.1.parse::<i64>().ok())
                .map_or(String::new(), |index| format!("indice {index}")),
            Self::OutOfRange { index, length, .. } => format!("indice {index}, longueur {length}"),
            Self::PartOutOfRange { start, length, total, .. } => {
                format!("début {start}, longueur {length} sur {total}")
            }
            Self::SliceOutOfRange { first, last, total, .. } => {
                format!("de {first} à {last} sur {total}")
            }
            Self::NegativeSize { last, .. } => last.to_string(),
            Self::WrongLength { expected, found, .. } => {
                format!("longueur {found} pour {expected}")
            }
            Self::NotIndexable { found, .. }
            | Self::NotARecord { found, .. }
            | Self::NotASequence(found)
            | Self::MissingKey { key: found, .. }
            | Self::MissingRow { key: found, .. }
            | Self::RepeatedKey(found)
            | Self::NotBoolean { found, .. }
            | Self::WholeIndex(found)
            | Self::WholeBound(found)
            | Self::WholeSize(found)
            | Self::WholeOperand { found, .. }
            | Self::Negation(found)
            | Self::Repetition(found)
            | Self::WrongType { found, .. }
            | Self::Argument { found, .. } => plain(found),
            Self::Operands { left, right, .. }
            | Self::Undetermined { left, right, .. }
            | Self::EmptyRange { low: left, high: right } => {
                format!("{}, {}", plain(left), plain(right))
            }
            _ => String::new(),
        }
    }
}

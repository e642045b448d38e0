//! An enum that has a row of facts for each variant.

/// Defines the enum, `ALL` and `row` from one list, so that no variant can lack its row.
macro_rules! table {
    ($(#[$doc:meta])* pub enum $name:ident: $row:ty { $($variant:ident = $facts:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[inline(always)]
            pub fn row(self) -> &'static $row {
                static ROWS: [$row; $name::ALL.len()] = [$($facts),*];
                &ROWS[self as usize]
            }
        }
    };
}

pub(crate) use table;

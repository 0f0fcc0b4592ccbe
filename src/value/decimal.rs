//! Data 360's number: 38 digits, 18 of them after the point.

use std::fmt;
use std::str::FromStr;

use super::numeral::{self, NumberError, PLACES, POWERS_OF_TEN};

const ONE: u128 = 10_u128.pow(PLACES);
const LIMIT: u128 = 10_u128.pow(38);

/// An exact decimal. Arithmetic gives `None` past 20 whole digits, and rounds a half away from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(i128);

impl Decimal {
    /// Nought.
    pub const ZERO: Self = Self(0);

    /// The number whose [`Self::scaled`] is this.
    pub(crate) fn from_scaled(scaled: i128) -> Self {
        Self(scaled)
    }

    /// The value times 10^18. Equal numbers give equal results, however they were written.
    pub fn scaled(self) -> i128 {
        self.0
    }

    fn signed(negative: bool, magnitude: u128) -> Option<Self> {
        (magnitude < LIMIT).then(|| Self(if negative { -(magnitude as i128) } else { magnitude as i128 }))
    }

    /// The digits before and after the point, without the sign.
    fn halves(self) -> (u128, u128) {
        let magnitude = self.0.unsigned_abs();
        let whole = magnitude / ONE;
        (whole, magnitude - whole * ONE)
    }

    /// The sum.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let sum = self.0.checked_add(other.0)?;
        Self::signed(sum < 0, sum.unsigned_abs())
    }

    /// The difference.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// The product, to 18 places.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        // The full product needs 256 bits. Its four partial products do not.
        let ((a, b), (c, d)) = (self.halves(), other.halves());
        let small = a * d + b * c + (b * d + ONE / 2) / ONE;
        Self::signed((self.0 < 0) != (other.0 < 0), a.checked_mul(c)?.checked_mul(ONE)?.checked_add(small)?)
    }

    /// The quotient, to 18 places. `None` also when `other` is zero.
    pub fn checked_div(self, other: Self) -> Option<Self> {
        let (dividend, divisor) = (self.0.unsigned_abs(), other.0.unsigned_abs());
        let whole = dividend.checked_div(divisor)?;
        let (fraction, left) = decimal_places(dividend % divisor, divisor);
        let rounded = fraction + u128::from(left * 2 >= divisor);
        Self::signed((self.0 < 0) != (other.0 < 0), whole.checked_mul(ONE)?.checked_add(rounded)?)
    }

    /// The remainder, with the sign of `self`. `None` when `other` is zero.
    pub fn checked_rem(self, other: Self) -> Option<Self> {
        self.0.checked_rem(other.0).map(Self)
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// Rounded to so many places after the point, or to tens, hundreds and so on if `places` is negative.
    pub fn round(self, places: i64) -> Option<Self> {
        let dropped = i64::from(PLACES).saturating_sub(places).clamp(0, POWERS_OF_TEN.len() as i64);
        let Some(step) = POWERS_OF_TEN.get(dropped as usize).map(|step| step.unsigned_abs()) else {
            return Some(Self::ZERO);
        };
        Self::signed(self.0 < 0, (self.0.unsigned_abs() + step / 2) / step * step)
    }

    /// Prints without the formatting machinery, which would cost more than the rest of a composite key.
    pub(super) fn write(self, out: &mut impl fmt::Write) -> fmt::Result {
        let ((whole, fraction), mut digits) = (self.halves(), itoa::Buffer::new());
        if self.0 < 0 {
            out.write_char('-')?;
        }
        out.write_str(if let Ok(whole) = u64::try_from(whole) { digits.format(whole) } else { digits.format(whole) })?;
        if fraction == 0 {
            return Ok(());
        }
        out.write_char('.')?;
        // A leading 1 holds the fraction's leading zeros in place.
        out.write_str(digits.format((ONE + fraction) as u64)[1..].trim_end_matches('0'))
    }

    /// The digits before the point, saturating at the ends of `i64`.
    pub fn whole(self) -> i64 {
        (self.0 / ONE as i128).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

/// The first 18 decimal places of `left / divisor`, where `left < divisor`, and what then remains.
fn decimal_places(mut left: u128, divisor: u128) -> (u128, u128) {
    if let Some(shifted) = left.checked_mul(ONE) {
        return (shifted / divisor, shifted % divisor);
    }
    // Long division. Ten times the remainder may overflow, but twice cannot, so each step multiplies by 2 and 5 apart.
    let mut places = 0;
    for _ in 0..PLACES {
        let (carry, doubled) = (left * 2 / divisor, left * 2 % divisor);
        places = places * 10 + carry * 5;
        left = 0;
        for _ in 0..5 {
            left += doubled;
            if left >= divisor {
                left -= divisor;
                places += 1;
            }
        }
    }
    (places, left)
}

impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * ONE as i128)
    }
}

/// Takes a sign, an exponent and surrounding spaces, and rounds to 18 places.
impl FromStr for Decimal {
    type Err = NumberError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, NumberError> {
        numeral::scaled(text).map(Self)
    }
}

/// Prints without an exponent or trailing zeros.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

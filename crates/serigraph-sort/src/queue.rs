//! Queue numbers and their names.

use core::fmt;
use core::str::FromStr;

/// A material's place in the draw order: ShaderLab's `Queue` tag. Lower queues draw first.
///
/// ```
/// use serigraph_sort::Queue;
///
/// const MASK: Queue = Queue::GEOMETRY.offset(-1);
/// assert_eq!(MASK.get(), 1999);
/// assert_eq!(MASK.to_string(), "Geometry-1");
/// assert_eq!("Geometry-1".parse(), Ok(MASK));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Queue(u16);

const NAMES: [(&str, Queue); 5] = [
    ("Background", Queue::BACKGROUND),
    ("Geometry", Queue::GEOMETRY),
    ("AlphaTest", Queue::ALPHA_TEST),
    ("Transparent", Queue::TRANSPARENT),
    ("Overlay", Queue::OVERLAY),
];

impl Queue {
    /// 1000, for skies and backdrops.
    pub const BACKGROUND: Self = Self(1000);
    /// 2000, for opaque objects. The default.
    pub const GEOMETRY: Self = Self(2000);
    /// 2450, for cut-outs.
    pub const ALPHA_TEST: Self = Self(2450);
    /// 2500, the last queue that draws from near to far. A sky is drawn at its end.
    pub const LAST_OPAQUE: Self = Self(2500);
    /// 3000, for blended objects.
    pub const TRANSPARENT: Self = Self(3000);
    /// 4000, for what covers everything else.
    pub const OVERLAY: Self = Self(4000);

    /// The queue with this number.
    pub const fn new(number: u16) -> Self {
        Self(number)
    }

    /// The queue's number.
    pub const fn get(self) -> u16 {
        self.0
    }

    /// The queue `by` places later, stopping at 0 and 65535.
    #[must_use]
    pub const fn offset(self, by: i16) -> Self {
        Self(self.0.saturating_add_signed(by))
    }

    /// Whether the queue is above 2500, where objects draw from far to near.
    pub const fn is_transparent(self) -> bool {
        self.0 > Self::LAST_OPAQUE.0
    }
}

impl Default for Queue {
    fn default() -> Self {
        Self::GEOMETRY
    }
}

/// Writes the nearest name and the offset from it.
impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nearest = NAMES
            .into_iter()
            .min_by_key(|(_, queue)| queue.0.abs_diff(self.0));
        let (name, base) = nearest.ok_or(fmt::Error)?;
        match i32::from(self.0) - i32::from(base.0) {
            0 => f.write_str(name),
            offset => write!(f, "{name}{offset:+}"),
        }
    }
}

/// Reads a name in any letter case, with an offset if there is one, or a number.
impl FromStr for Queue {
    type Err = ParseQueueError;

    fn from_str(text: &str) -> Result<Self, ParseQueueError> {
        let (base, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let base = base.trim();
        let base = match NAMES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(base))
        {
            Some((_, queue)) => queue.0,
            None => number(base, ParseQueueError::UnknownName)?,
        };
        let sum = match offset.split_at_checked(1) {
            None => Some(base),
            Some(("+", by)) => base.checked_add(number(by.trim(), ParseQueueError::BadOffset)?),
            Some((_, by)) => base.checked_sub(number(by.trim(), ParseQueueError::BadOffset)?),
        };
        sum.map(Self).ok_or(ParseQueueError::OutOfRange)
    }
}

fn number(digits: &str, otherwise: ParseQueueError) -> Result<u16, ParseQueueError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(otherwise);
    }
    digits.parse().map_err(|_| ParseQueueError::OutOfRange)
}

/// Why a text is not a [`Queue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParseQueueError {
    /// It starts with neither a queue's name nor a number.
    UnknownName,
    /// What follows the `+` or `-` is not a whole number.
    BadOffset,
    /// It comes to less than 0 or more than 65535.
    OutOfRange,
}

impl fmt::Display for ParseQueueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownName => {
                "a queue is Background, Geometry, AlphaTest, Transparent, Overlay or a number"
            }
            Self::BadOffset => "a queue's offset is a whole number, as in Geometry+1",
            Self::OutOfRange => "a queue is between 0 and 65535",
        })
    }
}

impl core::error::Error for ParseQueueError {}

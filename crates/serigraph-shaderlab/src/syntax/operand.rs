//! The types of commands' operands, with their words and the numbers that properties use.

use serigraph::{BlendOp, ColorMask, Compare, Cull, Factor, Fx, StencilOp};

/// A type of value that a command takes.
pub(crate) trait Operand: Copy + 'static {
    /// What an error message calls it.
    const WHAT: &'static str;
    /// Its words, indexed by Unity's number for each.
    const WORDS: &'static [(&'static str, Self)] = &[];
    /// Other spellings.
    const ALIASES: &'static [(&'static str, Self)] = &[];

    fn from_number(number: f32) -> Option<Self> {
        Self::WORDS
            .get(usize::from(u8::from_number(number)?))
            .map(|&(_, value)| value)
    }

    fn from_word(word: &str) -> Option<Self> {
        let mut all = Self::WORDS.iter().chain(Self::ALIASES);
        all.find(|(known, _)| known.eq_ignore_ascii_case(word))
            .map(|&(_, value)| value)
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::WORDS
            .iter()
            .chain(Self::ALIASES)
            .map(|&(word, _)| word)
    }
}

impl Operand for f32 {
    const WHAT: &'static str = "a number";

    fn from_number(number: f32) -> Option<Self> {
        number.is_finite().then_some(number)
    }
}

impl Operand for u8 {
    const WHAT: &'static str = "a whole number from 0 to 255";

    fn from_number(number: f32) -> Option<Self> {
        (f32::from(number as u8) == number).then_some(number as u8)
    }
}

impl Operand for Fx {
    const WHAT: &'static str = "a number from -32768 to 32767";

    fn from_number(number: f32) -> Option<Self> {
        Self::checked_from_num(number)
    }
}

impl Operand for bool {
    const WHAT: &'static str = "`On` or `Off`";
    const WORDS: &'static [(&'static str, Self)] = &[("Off", false), ("On", true)];
    const ALIASES: &'static [(&'static str, Self)] = &[("False", false), ("True", true)];
}

impl Operand for Cull {
    const WHAT: &'static str = "`Back`, `Front` or `Off`";
    const WORDS: &'static [(&'static str, Self)] = &[
        ("Off", Self::Off),
        ("Front", Self::Front),
        ("Back", Self::Back),
    ];
    const ALIASES: &'static [(&'static str, Self)] = &[("False", Self::Off)];
}

/// `None` turns the test off.
pub(crate) type Comparison = Option<Compare>;

impl Operand for Comparison {
    const WHAT: &'static str = "a comparison";
    const WORDS: &'static [(&'static str, Self)] = &[
        ("Disabled", None),
        ("Never", Some(Compare::Never)),
        ("Less", Some(Compare::Less)),
        ("Equal", Some(Compare::Equal)),
        ("LEqual", Some(Compare::LEqual)),
        ("Greater", Some(Compare::Greater)),
        ("NotEqual", Some(Compare::NotEqual)),
        ("GEqual", Some(Compare::GEqual)),
        ("Always", Some(Compare::Always)),
    ];
    const ALIASES: &'static [(&'static str, Self)] = &[("Off", None), ("False", None)];
}

/// The variants of these enums are named as in ShaderLab.
macro_rules! words {
    ($($variant:ident)*) => { &[$((stringify!($variant), Self::$variant)),*] };
}

impl Operand for StencilOp {
    const WHAT: &'static str = "a stencil operation";
    const WORDS: &'static [(&'static str, Self)] =
        words!(Keep Zero Replace IncrSat DecrSat Invert IncrWrap DecrWrap);
}

impl Operand for Factor {
    const WHAT: &'static str = "a blend factor";
    const WORDS: &'static [(&'static str, Self)] = words!(
        Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha
        SrcAlphaSaturate OneMinusSrcAlpha
    );
}

/// A blend operation, or the name of an unsupported logical or advanced one.
pub(crate) type Operation = Result<BlendOp, &'static str>;

macro_rules! operations {
    ($($supported:ident)*; $($other:ident)*) => {
        &[$((stringify!($supported), Ok(BlendOp::$supported)),)* $((stringify!($other), Err(stringify!($other)))),*]
    };
}

impl Operand for Operation {
    const WHAT: &'static str = "a blend operation";
    const WORDS: &'static [(&'static str, Self)] = operations!(
        Add Sub RevSub Min Max;
        LogicalClear LogicalSet LogicalCopy LogicalCopyInverted LogicalNoop LogicalInvert LogicalAnd LogicalNand
        LogicalOr LogicalNor LogicalXor LogicalEquiv LogicalAndReverse LogicalAndInverted LogicalOrReverse
        LogicalOrInverted Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight
        Difference Exclusion HSLHue HSLSaturation HSLColor HSLLuminosity
    );
}

/// Each channel's letter and its bit in Unity's `ColorWriteMask`.
const CHANNELS: [(char, u8, ColorMask); 4] = [
    ('R', 8, ColorMask::R),
    ('G', 4, ColorMask::G),
    ('B', 2, ColorMask::B),
    ('A', 1, ColorMask::A),
];

impl Operand for ColorMask {
    const WHAT: &'static str = "`0` or letters of `RGBA`";

    fn from_number(number: f32) -> Option<Self> {
        let bits = u8::from_number(number).filter(|&bits| bits < 16)?;
        Some(
            CHANNELS
                .iter()
                .filter(|(_, bit, _)| bits & bit != 0)
                .fold(Self::NONE, |mask, &(.., channel)| mask | channel),
        )
    }

    fn from_word(word: &str) -> Option<Self> {
        word.chars().try_fold(Self::NONE, |mask, letter| {
            let &(.., channel) = CHANNELS
                .iter()
                .find(|(known, ..)| known.eq_ignore_ascii_case(&letter))?;
            Some(mask | channel)
        })
    }
}

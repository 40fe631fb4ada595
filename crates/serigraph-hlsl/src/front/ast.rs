//! The syntax tree. Names are not resolved, and expressions have no types yet.

use super::types::{Scalar, Type};
use crate::source::{Name, Span};

#[derive(Debug, Default)]
pub(crate) struct Unit {
    /// Types and variables, in the order of the text.
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
}

#[derive(Debug)]
pub(crate) enum Global {
    Struct(Name, Vec<Variable>),
    Typedef(Variable),
    Variable(Variable),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TypeName {
    BuiltIn(Type),
    Declared(Name),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modifiers {
    pub is_static: bool,
    pub is_const: bool,
    pub is_uniform: bool,
    pub is_in: bool,
    pub is_out: bool,
    /// `nointerpolation`
    pub is_flat: bool,
}

impl Modifiers {
    /// Whether a parameter takes its argument's value.
    pub fn is_input(self) -> bool {
        self.is_in || !self.is_out
    }
}

/// A variable, a parameter or a field.
#[derive(Debug)]
pub(crate) struct Variable {
    pub modifiers: Modifiers,
    pub ty: TypeName,
    pub name: Name,
    /// The lengths of an array, outermost first. `None` takes the initializer's.
    pub lengths: Vec<Option<Expression>>,
    pub semantic: Option<Name>,
    pub initializer: Option<Expression>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub result: TypeName,
    pub name: Name,
    pub parameters: Vec<Variable>,
    pub semantic: Option<Name>,
    pub body: Vec<Statement>,
    pub uses: Uses,
    pub span: Span,
}

/// What a function's body names.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub calls: Vec<Name>,
    /// The fields and swizzles on the left of its assignments.
    pub assigned_fields: Vec<Name>,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Block(Vec<Statement>),
    Variables(Vec<Variable>),
    Expression(Expression),
    If(Expression, Box<Statement>, Box<Statement>),
    Loop(Box<Loop>),
    Switch(Expression, Vec<Case>),
    Return(Option<Expression>, Span),
    Break,
    Continue,
    Discard(Span),
}

impl Statement {
    pub const EMPTY: Self = Self::Block(Vec::new());
}

/// A `for`, `while` or `do`.
#[derive(Debug)]
pub(crate) struct Loop {
    pub start: Statement,
    pub condition: Option<Expression>,
    pub step: Option<Expression>,
    pub body: Statement,
    pub tests_first: bool,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Case {
    /// `None` for `default`.
    pub label: Option<Expression>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub kind: ExpressionKind,
    pub span: Span,
    /// The height of the tree, which is limited so that walking it cannot overflow the stack.
    pub height: usize,
}

#[derive(Debug)]
pub(crate) enum ExpressionKind {
    Number(f64, Scalar),
    Name(Name),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<Expression>, Box<Expression>),
    /// `=`, or `+=` and the like. `++x` is `x += 1`.
    Assign(Option<Binary>, Box<Expression>, Box<Expression>),
    /// `x++` or `x--`.
    Postfix(Binary, Box<Expression>),
    Conditional(Box<Expression>, Box<Expression>, Box<Expression>),
    Comma(Box<Expression>, Box<Expression>),
    Call(Name, Vec<Expression>),
    /// The first argument is what stands before the dot.
    Method(Name, Vec<Expression>),
    Construct(TypeName, Vec<Expression>),
    Cast(TypeName, Box<Expression>),
    Field(Box<Expression>, Name),
    Index(Box<Expression>, Box<Expression>),
    /// An initializer in braces.
    List(Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

//! Evaluates expressions.

use super::evaluator::{Evaluator, Value};
use super::place::Place;
use crate::front::ast::{Expression, ExpressionKind as Kind};
use crate::front::types::Scalar;
use crate::graph::Id;
use crate::source::Result;

impl<'a> Evaluator<'a> {
    pub(super) fn value(&mut self, expression: &'a Expression) -> Result<Value> {
        self.at(expression.span, |this| match &expression.kind {
            Kind::Number(value, scalar) => {
                Ok(Value::vector(*scalar, vec![this.graph.constant(*value)]))
            }
            Kind::Name(_) | Kind::Field(..) | Kind::Index(..) => {
                let place = this.place(expression)?;
                this.read(&place)
            }
            Kind::Unary(operator, operand) => {
                let operand = this.value(operand)?;
                this.unary(*operator, operand)
            }
            Kind::Binary(operator, a, b) => {
                let (a, b) = (this.value(a)?, this.value(b)?);
                this.binary(*operator, a, b)
            }
            Kind::Assign(operator, target, source) => {
                let (mut value, place) = (this.value(source)?, this.place(target)?);
                if let Some(operator) = operator {
                    let old = this.read(&place)?;
                    value = this.binary(*operator, old, value)?;
                }
                this.write(&place, value)
            }
            Kind::Postfix(operator, target) => {
                let place = this.place(target)?;
                let old = this.read(&place)?;
                let new = this.binary(
                    *operator,
                    old.clone(),
                    Value::vector(Scalar::Int, vec![Id::ONE]),
                )?;
                this.write(&place, new).map(|_| old)
            }
            Kind::Conditional(condition, a, b) => {
                let (condition, a, b) = (this.value(condition)?, this.value(a)?, this.value(b)?);
                this.choose(condition, a, b)
            }
            Kind::Comma(first, second) => this.value(first).and_then(|_| this.value(second)),
            Kind::Call(name, arguments) => this.call(name, arguments),
            // The library defines each method of a texture as a function.
            Kind::Method(name, arguments) => this.call(&format!("sg_method_{name}"), arguments),
            Kind::Construct(ty, arguments) => {
                let (ty, values) = (this.named_type(ty)?, this.values(arguments)?);
                match <[Value; 1]>::try_from(values) {
                    Ok([value]) => this.cast(value, &ty),
                    Err(values) => this.construct(&values, &ty),
                }
            }
            Kind::Cast(ty, operand) => {
                let (ty, operand) = (this.named_type(ty)?, this.value(operand)?);
                this.cast(operand, &ty)
            }
            Kind::List(_) => Err(this.problem("a list in braces can only start a variable")),
        })
    }

    /// The values of expressions, with lists in braces flattened.
    pub(super) fn values(&mut self, expressions: &'a [Expression]) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        for expression in expressions {
            match &expression.kind {
                Kind::List(items) => values.extend(self.values(items)?),
                _ => values.push(self.value(expression)?),
            }
        }
        Ok(values)
    }

    /// The first component of an expression, as `scalar`.
    pub(super) fn scalar(&mut self, expression: &'a Expression, scalar: Scalar) -> Result<Id> {
        let value = self.value(expression)?;
        self.at(expression.span, |this| this.single(value, scalar))
    }

    pub(super) fn place(&mut self, expression: &'a Expression) -> Result<Place> {
        self.at(expression.span, |this| match &expression.kind {
            Kind::Name(name) => this.variable(name),
            Kind::Field(whole, name) => {
                let whole = this.place(whole)?;
                this.field(whole, name)
            }
            Kind::Index(whole, index) => {
                let (whole, index) = (this.place(whole)?, this.scalar(index, Scalar::Int)?);
                this.element(whole, index)
            }
            _ => this.value(expression).map(Place::of_value),
        })
    }
}

//! Chooses among overloads, and inlines the call.

use super::convert::conversion_cost;
use super::declare::zero;
use super::evaluator::{Evaluator, Frame, Jump, Value};
use super::intrinsic::Intrinsic;
use crate::front::ast::{Expression, Function, Statement, TypeName};
use crate::front::types::{Scalar, Type};
use crate::graph::Id;
use crate::source::{Problem, Result};

/// An overload for any shape loses to an exact one, and beats one that spreads or cuts a vector.
const GENERIC_COST: u32 = 7;

const GENERIC: TypeName = TypeName::BuiltIn(Type::Generic);

impl<'a> Evaluator<'a> {
    pub(super) fn call(&mut self, name: &str, arguments: &'a [Expression]) -> Result<Value> {
        let places: Vec<_> = arguments
            .iter()
            .map(|argument| self.place(argument))
            .collect::<Result<_>>()?;
        let mut values: Vec<_> = places
            .iter()
            .map(|place| self.read(place))
            .collect::<Result<_>>()?;
        let intrinsic = Intrinsic::named(name, values.len());
        let function = match (
            self.overload(name, &values, intrinsic.is_some())?,
            intrinsic,
        ) {
            (Some(function), _) => function,
            (None, Some(intrinsic)) => return self.intrinsic(intrinsic, values),
            (None, None) => return Err(self.no_overload(name, &values)),
        };
        let result = self.invoke(function, &mut values)?;
        for ((parameter, place), value) in function.parameters.iter().zip(&places).zip(values) {
            if parameter.modifiers.is_out {
                self.write(place, value)?;
            }
        }
        Ok(result)
    }

    /// The best function, unless there is none or the intrinsic of that name is better.
    fn overload(
        &mut self,
        name: &str,
        values: &[Value],
        has_intrinsic: bool,
    ) -> Result<Option<&'a Function>> {
        // A user's function never replaces one that the library itself calls.
        let in_library = self
            .frames
            .last()
            .is_some_and(|frame| self.sources.is_library(frame.function.span));
        let intrinsic_rank = if has_intrinsic {
            (false, GENERIC_COST, true)
        } else {
            (true, u32::MAX, true)
        };
        let mut best = (intrinsic_rank, None);
        for function in self.functions.get(name).cloned().unwrap_or_default() {
            let is_library = self.sources.is_library(function.span);
            if let Some(cost) = self.cost(function, values)? {
                let rank = (in_library && !is_library, cost, is_library);
                if rank <= best.0 {
                    best = (rank, Some(function));
                }
            }
        }
        Ok(best.1)
    }

    fn cost(&mut self, function: &'a Function, values: &[Value]) -> Result<Option<u32>> {
        self.spend(1)?;
        let left_out = function.parameters.get(values.len()..);
        if !left_out
            .is_some_and(|rest| rest.iter().all(|parameter| parameter.initializer.is_some()))
        {
            return Ok(None);
        }
        let is_generic = function
            .parameters
            .iter()
            .any(|parameter| parameter.ty == GENERIC);
        let mut total = Some(if is_generic { GENERIC_COST } else { 0 });
        for (parameter, value) in function.parameters.iter().zip(values) {
            let ty = self.type_of(parameter)?;
            let cost = if parameter.modifiers.is_input() {
                conversion_cost(&value.ty, &ty)
            } else {
                conversion_cost(&ty, &value.ty).or((ty == Type::Generic).then_some(0))
            };
            total = total.zip(cost).map(|(total, cost)| total + cost);
        }
        Ok(total)
    }

    fn no_overload(&self, name: &str, values: &[Value]) -> Problem {
        let shown = name.trim_start_matches("sg_method_");
        if self.functions.contains_key(name) || Intrinsic::names().any(|known| known == name) {
            let types: Vec<_> = values.iter().map(|value| value.ty.to_string()).collect();
            return self.problem(format!("no `{shown}` takes ({})", types.join(", ")));
        }
        if matches!(
            name,
            "asfloat" | "asint" | "asuint" | "f16tof32" | "f32tof16" | "frexp"
        ) {
            let problem = self.problem(format!(
                "`{name}` needs the bits of a float, and fixed point has none"
            ));
            return problem.help("convert the value with a cast, and scale it");
        }
        let problem = self.problem(format!(
            "`{shown}` is not a function or a macro that is known here"
        ));
        problem
            .help("define it, or include the file that does")
            .suggest(
                name,
                self.functions.keys().copied().chain(Intrinsic::names()),
            )
    }

    /// Runs a function. Each of `values` becomes its parameter's last value.
    pub(super) fn invoke(&mut self, function: &'a Function, values: &mut [Value]) -> Result<Value> {
        if self
            .frames
            .iter()
            .any(|frame| std::ptr::eq(frame.function, function))
        {
            let problem = self.problem(format!(
                "`{}` calls itself, which HLSL does not allow",
                function.name
            ));
            return Err(problem.help("use a loop"));
        }
        let inputs = function
            .parameters
            .iter()
            .zip(&*values)
            .filter(|(parameter, _)| parameter.ty == GENERIC && parameter.modifiers.is_input());
        let generic = Type::Numeric(
            Scalar::Float,
            self.common_type(inputs.map(|(_, value)| value), Scalar::Float)?
                .1,
        );
        let concrete = |ty: Type| {
            if ty == Type::Generic {
                generic.clone()
            } else {
                ty
            }
        };

        let memory = self.state.memory.len();
        let result = self.allocate(zero(concrete(self.named_type(&function.result)?)))?;
        let mut locals = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let ty = concrete(self.type_of(parameter)?);
            let value = match values.get(index) {
                None => self.initial_value(parameter)?,
                Some(value) if parameter.modifiers.is_input() || value.ty == ty => {
                    self.convert(value.clone(), &ty)?
                }
                Some(_) => zero(ty),
            };
            locals.push((parameter.name.clone(), self.allocate(value)?));
        }

        let is_called = self.is_reached();
        let path = std::mem::replace(&mut self.state.path, Id::ONE);
        self.frames.push(Frame {
            function,
            locals: locals.clone(),
            result: result.clone(),
            is_called,
            jumps: Vec::new(),
        });
        match &function.body[..] {
            // Most functions end in their only `return`, which needs no copy of the state.
            [body @ .., Statement::Return(Some(last), span)] => {
                self.catching(Jump::Return, |this| {
                    this.run_all(body)?;
                    this.at(*span, |this| this.finish_with(last))
                })?
            }
            body => self.catching(Jump::Return, |this| this.run_all(body))?,
        }
        if self
            .frames
            .pop()
            .is_some_and(|frame| !frame.jumps.is_empty())
        {
            return Err(self.problem(format!(
                "`{}` has a `break` or `continue` outside any loop",
                function.name
            )));
        }
        for (value, (_, local)) in values.iter_mut().zip(&locals) {
            *value = self.load(local);
        }
        let result = self.load(&result);
        self.state.memory.truncate(memory);
        self.state.path = path;
        Ok(result)
    }
}

//! Variables and their parts: fields, swizzles and elements.

use super::evaluator::{Evaluator, Local, Value};
use crate::front::types::{Shape, Type};
use crate::graph::{Id, Op};
use crate::source::{Name, Result};

/// Part of a variable, or of a temporary value.
pub(super) struct Place {
    pub ty: Type,
    /// The value, if it is in no variable.
    temporary: Option<Vec<Id>>,
    /// Where it lies, and when. An index that is not constant gives one for each element.
    alternatives: Vec<(Id, Addresses)>,
}

enum Addresses {
    /// All from this one on.
    From(usize),
    /// A swizzle's.
    Each(Vec<usize>),
}

impl Addresses {
    fn get(&self, index: usize) -> usize {
        match self {
            Self::From(first) => first + index,
            Self::Each(each) => each[index],
        }
    }
}

impl Place {
    pub fn of_variable(local: &Local) -> Self {
        Self {
            ty: local.ty.clone(),
            temporary: None,
            alternatives: vec![(Id::ONE, Addresses::From(local.address))],
        }
    }

    pub fn of_value(value: Value) -> Self {
        Self {
            ty: value.ty,
            temporary: Some(value.parts),
            alternatives: vec![(Id::ONE, Addresses::From(0))],
        }
    }

    fn narrow(mut self, ty: Type, part: impl Fn(&Addresses) -> Addresses) -> Self {
        for (_, addresses) in &mut self.alternatives {
            *addresses = part(addresses);
        }
        Self { ty, ..self }
    }
}

/// The scalars that a swizzle such as `xzy`, `_m00_m11` or `_11_22` picks.
fn swizzle(name: &str, shape: Shape) -> Option<Vec<usize>> {
    let picks: Option<Vec<_>> = match shape {
        Shape::Vector(length) => {
            let pick = |letter| {
                "xyzw"
                    .find(letter)
                    .or("rgba".find(letter))
                    .filter(|at| *at < length)
            };
            name.chars().map(pick).collect()
        }
        Shape::Matrix(rows, columns) => {
            let pick = |element: &str| {
                let (first, row, column) = match *element.as_bytes() {
                    [b'm', row, column] => (b'0', row, column),
                    [row, column] => (b'1', row, column),
                    _ => return None,
                };
                let [row, column] =
                    [row, column].map(|digit| usize::from(digit.wrapping_sub(first)));
                (row < rows && column < columns).then_some(row * columns + column)
            };
            name.strip_prefix('_')?.split('_').map(pick).collect()
        }
    };
    picks.filter(|picks| picks.len() <= 4)
}

impl Evaluator<'_> {
    pub(super) fn variable(&mut self, name: &Name) -> Result<Place> {
        let locals = self.frames.last().map_or(&[][..], |frame| &frame.locals);
        self.work += locals.len() / 16;
        if let Some((_, local)) = locals.iter().rfind(|(local, _)| local == name) {
            return Ok(Place::of_variable(local));
        }
        let Some(global) = self.globals.get(name).cloned() else {
            let known = locals
                .iter()
                .map(|(name, _)| name)
                .chain(self.globals.keys());
            let problem = self.problem(format!("`{name}` is not declared"));
            return Err(
                match self.environment.numbers.contains_key(&**name)
                    || self.environment.textures.contains_key(&**name)
                {
                    true => problem.help("a property must also be declared in the program"),
                    false => problem.suggest(name, known.map(|name| &**name)),
                },
            );
        };
        if let Type::Buffer(kind) = &global.ty {
            let problem = self.problem(format!(
                "`{name}` is a `{kind}`, which only a script can fill"
            ));
            return Err(problem.help("put the data in a texture or a constant array"));
        }
        if let Some(warning) = self.unset.remove(name) {
            self.warn(warning);
        }
        Ok(Place::of_variable(&global))
    }

    pub(super) fn field(&mut self, place: Place, name: &str) -> Result<Place> {
        let missing = || self.problem(format!("`{}` has no `{name}`", place.ty));
        match place.ty.clone() {
            Type::Struct(definition) => {
                let names = definition.fields.iter().map(|field| &*field.name);
                let field = definition.fields.iter().find(|field| &*field.name == name);
                let field = field.ok_or_else(|| missing().suggest(name, names))?;
                self.work += definition.fields.len() / 16;
                Ok(place.narrow(field.ty.clone(), |whole| {
                    Addresses::From(whole.get(field.offset))
                }))
            }
            Type::Numeric(scalar, shape) => {
                let picks = swizzle(name, shape).ok_or_else(missing)?;
                let ty = Type::Numeric(scalar, Shape::Vector(picks.len()));
                Ok(place.narrow(ty, |whole| {
                    Addresses::Each(picks.iter().map(|&at| whole.get(at)).collect())
                }))
            }
            _ => Err(missing()),
        }
    }

    /// An index outside the array takes the nearest element.
    pub(super) fn element(&mut self, place: Place, index: Id) -> Result<Place> {
        let (ty, length) = match &place.ty {
            Type::Array(element, length) => (Type::clone(element), *length),
            &Type::Numeric(scalar, Shape::Vector(length)) => (Type::scalar(scalar), length),
            &Type::Numeric(scalar, Shape::Matrix(rows, columns)) => {
                (Type::Numeric(scalar, Shape::Vector(columns)), rows)
            }
            other => return Err(self.problem(format!("`{other}` cannot be indexed"))),
        };
        let range = self.graph[index].range;
        let [first, last] = [range.low, range.high].map(|end| (end as usize).min(length - 1));
        let mut alternatives = Vec::new();
        for at in first..=last {
            self.spend(place.alternatives.len())?;
            let position = self.graph.constant(at as f64);
            let (is_below, is_above) = (
                self.graph.less(index, position),
                self.graph.less(position, index),
            );
            let is_other = match (at == first, at == last) {
                (true, true) => Id::ZERO,
                (true, false) => is_above,
                (false, true) => is_below,
                (false, false) => {
                    let is_equal = self.graph.apply(Op::Equal, &[index, position]);
                    self.graph.not(is_equal)
                }
            };
            let is_this = self.graph.not(is_other);
            for (condition, whole) in &place.alternatives {
                let addresses = match whole {
                    Addresses::From(start) => Addresses::From(start + at * ty.size()),
                    Addresses::Each(each) => Addresses::From(each[at]),
                };
                alternatives.push((self.graph.and(*condition, is_this), addresses));
            }
        }
        Ok(Place {
            ty,
            alternatives,
            ..place
        })
    }

    pub(super) fn read(&mut self, place: &Place) -> Result<Value> {
        self.spend(place.ty.size().saturating_mul(place.alternatives.len()))?;
        let memory = place.temporary.as_ref().unwrap_or(&self.state.memory);
        let part = |at| {
            let options = place
                .alternatives
                .iter()
                .map(|(condition, addresses)| (*condition, memory[addresses.get(at)]));
            let chosen = options.reduce(|(_, other), (condition, id)| {
                (condition, self.graph.select(condition, id, other))
            });
            chosen.map_or(Id::ZERO, |(_, id)| id)
        };
        Ok(Value {
            ty: place.ty.clone(),
            parts: (0..place.ty.size()).map(part).collect(),
        })
    }

    /// Gives the value as it was stored.
    pub(super) fn write(&mut self, place: &Place, value: Value) -> Result<Value> {
        if place.temporary.is_some() {
            return Err(self.problem("only a variable can be assigned to"));
        }
        self.spend(place.ty.size().saturating_mul(place.alternatives.len()))?;
        let value = self.convert(value, &place.ty)?;
        for (condition, addresses) in &place.alternatives {
            for (at, &id) in value.parts.iter().enumerate().take(place.ty.size()) {
                let old = &mut self.state.memory[addresses.get(at)];
                *old = if *condition == Id::ONE {
                    id
                } else {
                    self.graph.select(*condition, id, *old)
                };
            }
        }
        Ok(value)
    }
}

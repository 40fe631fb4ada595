//! Runs statements.
//!
//! `break`, `continue` and `return` put the current state aside until their loop or function ends.
//! The state that goes on has no selects from them, so a loop's counter stays a constant.

use super::evaluator::{Evaluator, Jump, State};
use super::place::Place;
use crate::front::ast::{Binary, Case, Expression, ExpressionKind, Loop, Statement};
use crate::front::types::Scalar;
use crate::graph::Id;
use crate::limits;
use crate::source::Result;

const BOUND_IT: &str =
    "give it a constant bound, as in `for (int i = 0; i < 64; i++)`, and `break` when it is done";

impl<'a> Evaluator<'a> {
    pub(super) fn run_all(&mut self, statements: &'a [Statement]) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.run(statement))
    }

    fn run(&mut self, statement: &'a Statement) -> Result<()> {
        if self.state.path == Id::ZERO {
            return Ok(());
        }
        self.nested(|this| match statement {
            Statement::Block(statements) => this.scoped(|this| this.run_all(statements)),
            Statement::Variables(variables) => variables.iter().try_for_each(|variable| {
                let value = this.initial_value(variable)?;
                let local = this.allocate(value)?;
                this.frame().locals.push((variable.name.clone(), local));
                Ok(())
            }),
            Statement::Expression(expression) => this.value(expression).map(drop),
            Statement::If(condition, then, otherwise) => {
                let condition = this.scalar(condition, Scalar::Bool)?;
                this.branch(condition, |this| this.run(then), |this| this.run(otherwise))
            }
            // As in Direct3D, the counter stays in scope after its loop.
            Statement::Loop(repetition) => this.at(repetition.span, |this| this.repeat(repetition)),
            Statement::Switch(selector, cases) => this.scoped(|this| this.switch(selector, cases)),
            Statement::Return(expression, span) => this.at(*span, |this| {
                expression
                    .iter()
                    .try_for_each(|expression| this.finish_with(expression))?;
                this.jump(Jump::Return)
            }),
            Statement::Break => this.jump(Jump::Break),
            Statement::Continue => this.jump(Jump::Continue),
            Statement::Discard(span) => this.at(*span, |this| {
                this.discard(Id::ONE);
                Ok(())
            }),
        })
    }

    /// Sets the function's result.
    pub(super) fn finish_with(&mut self, expression: &'a Expression) -> Result<()> {
        if self.state.path == Id::ZERO {
            return Ok(());
        }
        let value = self.value(expression)?;
        let place = Place::of_variable(&self.frame().result);
        self.write(&place, value).map(drop)
    }

    /// Whether the statement being run is reached.
    pub(super) fn is_reached(&mut self) -> Id {
        let is_called = self.frames.last().map_or(Id::ONE, |frame| frame.is_called);
        self.graph.and(is_called, self.state.path)
    }

    pub(super) fn discard(&mut self, condition: Id) {
        let is_reached = self.is_reached();
        let here = self.graph.and(is_reached, condition);
        self.is_discarded = self.graph.or(self.is_discarded, here);
    }

    fn scoped(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (locals, memory) = (self.frame().locals.len(), self.state.memory.len());
        body(self)?;
        self.frame().locals.truncate(locals);
        self.state.memory.truncate(memory);
        Ok(())
    }

    fn copy_state(&mut self) -> Result<State> {
        self.spend(self.state.memory.len() / 4)?;
        Ok(self.state.clone())
    }

    fn jump(&mut self, jump: Jump) -> Result<()> {
        let state = self.copy_state()?;
        self.frame().jumps.push((jump, state));
        self.state.path = Id::ZERO;
        Ok(())
    }

    /// Joins another state to the current one. `condition` tells them apart.
    fn join(&mut self, condition: Id, other: State) {
        let condition = match (other.path, self.state.path) {
            (Id::ZERO, _) => return,
            (_, Id::ZERO) => Id::ONE,
            _ => condition,
        };
        for (own, &theirs) in self.state.memory.iter_mut().zip(&other.memory) {
            *own = if condition == Id::ONE {
                theirs
            } else {
                self.graph.select(condition, theirs, *own)
            };
        }
        self.state.path = self.graph.or(self.state.path, other.path);
    }

    /// Runs `body`, and then joins the states that left it by `jump`.
    pub(super) fn catching(
        &mut self,
        jump: Jump,
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (path, waiting) = (self.state.path, self.frame().jumps.len());
        body(self)?;
        let caught: Vec<_> = self
            .frame()
            .jumps
            .extract_if(waiting.., |(kind, _)| *kind == jump)
            .collect();
        self.spend(
            self.frames
                .last()
                .map_or(0, |frame| frame.jumps.len() - waiting),
        )?;
        for (_, state) in caught.into_iter().rev() {
            self.join(state.path, state);
        }
        self.restore_path(path, waiting);
        Ok(())
    }

    /// If nothing has jumped away since the path was `path`, it is that again, in simpler terms.
    fn restore_path(&mut self, path: Id, waiting: usize) {
        if self.frame().jumps.len() == waiting {
            self.state.path = path;
        }
    }

    fn branch(
        &mut self,
        condition: Id,
        then: impl FnOnce(&mut Self) -> Result<()>,
        otherwise: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match condition {
            Id::ONE => return self.scoped(then),
            Id::ZERO => return self.scoped(otherwise),
            _ => {}
        }
        let (before, waiting) = (self.copy_state()?, self.frame().jumps.len());
        let (path, opposite) = (before.path, self.graph.not(condition));
        self.state.path = self.graph.and(path, condition);
        self.scoped(then)?;
        let taken = std::mem::replace(&mut self.state, before);
        self.state.path = self.graph.and(path, opposite);
        self.scoped(otherwise)?;
        self.join(condition, taken);
        self.restore_path(path, waiting);
        Ok(())
    }

    fn repeat(&mut self, repetition: &'a Loop) -> Result<()> {
        self.run(&repetition.start)?;
        self.catching(Jump::Break, |this| {
            let entry = this.state.path;
            for turn in 0..=limits::ITERATIONS {
                let condition = repetition
                    .condition
                    .as_ref()
                    .filter(|_| turn > 0 || repetition.tests_first);
                let goes_on = condition.map_or(Ok(Id::ONE), |condition| {
                    this.scalar(condition, Scalar::Bool)
                })?;
                let is_endless = condition
                    .is_none_or(|condition| matches!(condition.kind, ExpressionKind::Number(..)));
                let is_open =
                    this.graph.value(goes_on).is_none() || is_endless && this.state.path != entry;
                if is_open && turn >= limits::OPEN_ITERATIONS {
                    let warning = this.problem(format!(
                        "this loop has no known end, so it stops after {turn} turns"
                    ));
                    this.warn(warning.help(BOUND_IT));
                    return Ok(());
                }
                this.branch(goes_on, |_| Ok(()), |this| this.jump(Jump::Break))?;
                this.catching(Jump::Continue, |this| {
                    this.scoped(|this| this.run(&repetition.body))
                })?;
                if this.state.path == Id::ZERO {
                    return Ok(());
                }
                repetition
                    .step
                    .iter()
                    .try_for_each(|step| this.value(step).map(drop))?;
            }
            let problem = this.problem(format!(
                "this loop does not end within {} turns",
                limits::ITERATIONS
            ));
            Err(problem.help(BOUND_IT))
        })
    }

    fn switch(&mut self, selector: &'a Expression, cases: &'a [Case]) -> Result<()> {
        let selector = self.value(selector)?;
        let (mut matches, mut any) = (Vec::new(), Id::ZERO);
        for case in cases {
            let label = case
                .label
                .as_ref()
                .map(|label| self.value(label))
                .transpose()?;
            let is_equal = label
                .map(|label| self.binary(Binary::Equal, selector.clone(), label))
                .transpose()?;
            matches.push(is_equal.map(|is_equal| is_equal.parts[0]));
            any = self
                .graph
                .or(any, matches.last().copied().flatten().unwrap_or(Id::ZERO));
        }
        let (none, mut is_entered) = (self.graph.not(any), Id::ZERO);
        self.catching(Jump::Break, |this| {
            cases.iter().zip(matches).try_for_each(|(case, matches)| {
                is_entered = this.graph.or(is_entered, matches.unwrap_or(none));
                this.branch(is_entered, |this| this.run_all(&case.body), |_| Ok(()))
            })
        })
    }
}

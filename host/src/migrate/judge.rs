//! Decides for each group of legacy calls whether it is rewritten.

use rustc_hash::FxHashMap;

use super::calls::Group;
use super::clauses::{Reason, Statement, statement};
use super::effects::{Effects, Kind, Results, clash};
use super::flow::{Around, Flow, Routine};
use super::routines::Executable;
use super::unplaced::{set_up_at, unplaced};
use super::verbs::Verb;

/// The statement for a group, which is `None` if it needs none.
pub type Decision<'t> = Result<Option<Statement<'t>>, Reason>;

pub struct Judge<'t> {
    pub executable: &'t Executable<'t>,
    pub routines: &'t [Routine<'t>],
    pub groups: &'t [Group<'t>],
}

impl<'t> Judge<'t> {
    pub fn decisions(&self) -> Vec<Decision<'t>> {
        let mut constants = FxHashMap::default();
        let mut effects: Vec<_> =
            self.groups.iter().map(|group| self.effects_of(group, &mut constants)).collect();
        let mut around = self.surroundings(&effects);
        // Ignoring may become a default only if what ends it becomes a `MOCK_NEVER`, so those are decided first.
        let mut stops = FxHashMap::default();
        for (index, group) in
            self.groups.iter().enumerate().filter(|(_, group)| group.head.verb == Verb::StopIgnore)
        {
            let decision = self.decide(group, effects[index], &around);
            if decision.is_ok() {
                effects[index] = Effects::default();
            }
            stops.insert(index, decision);
        }
        if stops.values().any(|decision| decision.is_ok()) {
            around = self.surroundings(&effects);
        }
        let decide = |(index, group)| {
            stops.remove(&index).unwrap_or_else(|| self.decide(group, effects[index], &around))
        };
        self.groups.iter().enumerate().map(decide).collect()
    }

    fn decide(&self, group: &'t Group<'t>, own: Effects, around: &FxHashMap<usize, Around>) -> Decision<'t> {
        let Executable { mocks, names, .. } = self.executable;
        let reason = match group.head.verb {
            _ if group.is_needless => return Ok(None),
            Verb::IgnoreArg(_) | Verb::Output(..) => Some(
                "it is apart from its expectation: only set-ups and plain assignments may stand between, in one block",
            ),
            Verb::Stub if own.has(&[Kind::DoubtfulStub]) => {
                Some("its callback is not a function's name, so may be `NULL`")
            }
            Verb::AddCallback => {
                Some("it serves all expectations of its function, and counts their calls together")
            }
            Verb::CallCount | Verb::Other => Some("it has no fluent form with the same meaning"),
            _ => around
                .get(&group.head.span().start)
                .map_or(Some("it is in no function"), |around| clash(own, *around)),
        };
        match reason {
            Some(reason) => Err(reason.into()),
            None => statement(group, &mocks.functions[group.head.function], names).map(Some),
        }
    }

    /// `constants` numbers the results of ignoring by their text.
    fn effects_of(&self, group: &'t Group<'t>, constants: &mut FxHashMap<Vec<&'t [u8]>, usize>) -> Effects {
        let Executable { mocks, names, files, .. } = self.executable;
        let values = group.head.values(names);
        match (group.head.verb, &group.head.arguments[..]) {
            _ if group.is_needless => Effects::default(),
            (Verb::Stub, [callback]) if values.is_function(callback.tokens) => Kind::Stub.into(),
            (Verb::Ignore { .. }, _) if mocks.functions[group.head.function].habits.replaces_ignored => {
                Kind::Ignore.into()
            }
            (Verb::Ignore { .. }, [result])
                if group.followers.is_empty() && values.is_constant(result.tokens) =>
            {
                let text =
                    result.tokens.iter().map(|token| &files[0].0.source.bytes[token.span.clone()]).collect();
                let next = constants.len();
                Effects::ignoring(Results::Constant(*constants.entry(text).or_insert(next)))
            }
            (verb, _) => Effects::of(verb),
        }
    }

    /// `effects` are those of the groups.
    fn surroundings(&self, effects: &[Effects]) -> FxHashMap<usize, Around> {
        let mut known = FxHashMap::default();
        for (group, effects) in self.groups.iter().zip(effects) {
            known.extend(group.followers.iter().map(|call| (call.span().start, None)));
            known.insert(group.head.span().start, Some((group.head.function, *effects)));
        }
        let flow = Flow::new(self.routines, |routine, at| {
            let own = known.get(&routine.body[at].span.start).filter(|_| routine.is_in_test_file);
            own.copied().unwrap_or_else(|| set_up_at(self.executable.mocks, &routine.body[at..]))
        });
        let anywhere = unplaced(self.executable);
        flow.surroundings(|function| anywhere[function])
    }
}

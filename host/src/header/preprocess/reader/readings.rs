//! Expands code once for each definition of a macro that changes a function, as if its `#if` stood around the code.

use super::{Cursor, Reader};
use crate::base::diagnostic::Result;
use crate::base::source::Source;
use crate::header::lexeme::{Lexeme, Role};
use crate::header::preprocess::branches::BranchId;
use crate::header::preprocess::expand::Mode;
use crate::header::variants::MAX_VARIANTS;

impl Reader<'_> {
    /// Expands the lexemes that wait.
    pub(super) fn expand_run(&mut self, cursor: &Cursor<'_>) -> Result<Vec<Lexeme>> {
        let (run, source) = (&cursor.run[..], cursor.source);
        let counter = self.unit.macros.counter;
        let (likely, rivalry) = self.expand(run, Mode::Code, source)?;
        // Reading the code again would count again.
        let rivalry = rivalry.filter(|_| self.unit.macros.counter == counter);
        if rivalry.is_none() || !cursor.is_own() || self.splitter.is_in_type() {
            return Ok(likely);
        }
        let (marks, code) = run.split_at(run.iter().take_while(|lexeme| lexeme.is_mark()).count());
        // A macro that makes whole declarations has no bearing on what follows it.
        let last = likely.iter().rfind(|lexeme| lexeme.is_doubtful);
        let end =
            last.filter(|last| matches!(last.role, Role::Semicolon | Role::CloseBrace)).map(|last| last.end);
        let (code, rest) =
            code.split_at(code.partition_point(|lexeme| end.is_none_or(|end| lexeme.start < end)));
        let is_apart = |lexeme: &Lexeme| lexeme.is_mark() || lexeme.branch != cursor.branch;
        if code.iter().any(is_apart) {
            return Ok(likely);
        }
        let (mut all, mut room) = (marks.to_vec(), MAX_VARIANTS);
        self.read_each(code, cursor.branch, source, &mut room, &mut all)?;
        // The inline copy has one text for all readings.
        let is_inline =
            |lexeme: &Lexeme| matches!(lexeme.role, Role::Inline | Role::OpenBrace) || lexeme.is_inline_match;
        if self.options.mocks_inlines && all.iter().any(is_inline) {
            return Ok(likely);
        }
        all.extend(self.expand(rest, Mode::Code, source)?.0);
        Ok(all)
    }

    /// Adds the readings of some code at `place`. `room` is how many more may be begun.
    fn read_each(
        &mut self,
        code: &[Lexeme],
        place: BranchId,
        source: &Source,
        room: &mut usize,
        all: &mut Vec<Lexeme>,
    ) -> Result<()> {
        let moved = |lexemes: &[Lexeme], branch| -> Vec<_> {
            lexemes.iter().map(|&lexeme| Lexeme { branch, ..lexeme }).collect()
        };
        let (likely, rivalry) = self.expand(&moved(code, place), Mode::Code, source)?;
        let originals =
            rivalry.map_or(Vec::new(), |rivalry| self.unit.branches.alternatives(rivalry.branch).to_vec());
        let is_prototype = likely.iter().all(|lexeme| lexeme.role != Role::Typedef)
            && likely.last().is_none_or(|last| last.role != Role::OpenBrace);
        let Some(rivalry) = rivalry.filter(|_| is_prototype && originals.len() <= *room) else {
            all.extend(likely);
            return Ok(());
        };
        *room -= originals.len();
        let mut previous = None;
        for original in originals {
            let branch = self.unit.branches.repeat(original, place, previous);
            all.push(code[0].mark(if previous.is_none() { Role::If } else { Role::Else }));
            previous = Some(branch);
            let (macros, branches) = (&self.unit.macros, &self.unit.branches);
            let found = macros.look_up(rivalry.name, branch, branches);
            if branches[branch].is_dead || found.definitions().next().is_none() {
                // With no definition to go by, the likely one is the best guess.
                all.extend(moved(&likely, branch));
            } else {
                self.read_each(code, branch, source, room, all)?;
            }
        }
        if let Some(last) = previous {
            self.unit.branches.close(last);
        }
        all.push(code[0].mark(Role::EndIf));
        Ok(())
    }
}

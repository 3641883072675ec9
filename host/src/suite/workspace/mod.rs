//! What every stage of a run works with: the tools, the build root and the frameworks.

pub mod frameworks;
pub mod layout;
pub mod toolchain;
pub mod variant;

use std::path::PathBuf;

use super::Request;
use super::cache::trace::{Snapshot, View};
use super::project::Project;
use crate::base::diagnostic::Result;
use frameworks::Frameworks;
use layout::{Layout, Places};
use toolchain::Toolchain;
use variant::Variant;

pub struct Workspace<'a> {
    pub project: &'a Project,
    pub variant: Variant,
    pub toolchain: Toolchain<'a>,
    pub layout: Layout,
    pub frameworks: Frameworks,
    pub snapshot: Snapshot,
}

impl<'a> Workspace<'a> {
    /// Waits until no other run uses the build root, and writes the frameworks there.
    pub fn claim(project: &'a Project, request: &Request, files: &[PathBuf]) -> Result<Self> {
        let (mut variant, toolchain) = (Variant::of(request), Toolchain::find(project)?);
        if request.suggests {
            variant.mark_unset_variables(&toolchain.compiler);
        }
        let toolchain = toolchain.for_variant(&variant);
        variant.check(&toolchain)?;
        let layout = Layout::claim(project, &variant, files)?;
        let frameworks = Frameworks::provide(project, request, &layout.frameworks)?;
        let snapshot = Snapshot::new(layout.records.join("references"));
        Ok(Self { project, variant, toolchain, layout, frameworks, snapshot })
    }

    pub fn view<'v>(&'v self, places: &'v Places, folders: &'v [PathBuf]) -> View<'v> {
        View::new(&self.snapshot, &self.project.build_root, &places.mocks, folders)
    }
}

//! The test frameworks, other than Unity, that the runtime has an adapter for.

use crate::base::diagnostic::Diagnostic;

/// A value of `:framework` that chooses an adapter. Any other names a header that leads to Unity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapter {
    Googletest,
    Cmocka,
    Cpputest,
    /// The user writes the adapter.
    Custom,
}

impl Adapter {
    pub const ALL: [Self; 4] = [Self::Googletest, Self::Cmocka, Self::Cpputest, Self::Custom];

    pub fn named(framework: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|adapter| adapter.name() == framework)
    }

    /// What the commands that make or run a runner say to this framework.
    pub fn refusal(self) -> Diagnostic {
        let message = format!("cmock-host runs only Unity's tests, and `:framework` is `:{}`", self.name());
        Diagnostic::error(message).with_help(
            "build these tests with CMake's `cmock_add_test`, or compile them with the mocks and \
             the sources that `cmock-host runtime --framework` writes",
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Googletest => "googletest",
            Self::Cmocka => "cmocka",
            Self::Cpputest => "cpputest",
            Self::Custom => "custom",
        }
    }
}

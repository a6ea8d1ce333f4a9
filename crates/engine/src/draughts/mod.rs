//! What the engine knows of the national games, and of checkers under house rules.

mod estimate;
mod inputs;
mod knowledge;

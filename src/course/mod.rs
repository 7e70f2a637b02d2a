//! From files, folders and archives to a judgement for everything in them.

pub mod grader;
pub mod intake;
mod readings;
pub mod recognise;

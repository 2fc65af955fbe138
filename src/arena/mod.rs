//! Batch matches, grading and outside bots.

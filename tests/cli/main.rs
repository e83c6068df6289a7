//! The real binary, run as users run it. One module for each feature.

mod sandbox;

mod example;

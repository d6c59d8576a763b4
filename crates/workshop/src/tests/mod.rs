//! Holds the whole module against a solver and a player that share none of its tables.

mod lists;
mod oracle;
mod perfect;
mod proof;
mod repair;
mod shrink;
mod warnings;

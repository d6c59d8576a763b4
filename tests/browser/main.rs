//! The web page as people use it, in headless Chromium.

#[path = "../support/mod.rs"]
mod support;

mod club;
mod coach;
mod copies;
mod crossings;
mod driver;
mod effects;
mod files;
mod host;
mod joining;
mod keys;
mod manual;
mod online;
mod outages;
mod parsers;
mod phones;
mod play;
mod player;
mod players;
mod proxy;
mod puzzles;
mod records;
mod restarts;
mod results;
mod run;
mod seats;
mod study;
mod tournament;
mod workshop;

//! The web page as people use it, in headless Chromium.

#[path = "../support/mod.rs"]
mod support;

mod club;
mod coach;
mod copies;
mod driver;
mod effects;
mod files;
mod host;
mod manual;
mod online;
mod outages;
mod play;
mod player;
mod proxy;
mod puzzles;
mod records;
mod restarts;
mod results;
mod run;
mod study;
mod workshop;

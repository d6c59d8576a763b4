//! The web page as people use it, in headless Chromium.

#[path = "../support/mod.rs"]
mod support;

mod club;
mod coach;
mod driver;
mod files;
mod manual;
mod online;
mod outages;
mod play;
mod player;
mod proxy;
mod workshop;

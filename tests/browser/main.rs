//! The web page as people use it, in headless Chromium.

#[path = "../support/mod.rs"]
mod support;

mod driver;
mod files;
mod play;
mod proxy;
mod workshop;

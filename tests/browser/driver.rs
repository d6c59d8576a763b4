//! A browser whose every step waits for the page to be ready for it.

use std::{
    fs,
    io::{self, BufRead, BufReader},
    os::unix::fs::MetadataExt,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use fantoccini::{
    Client, ClientBuilder, Locator,
    actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction},
    elements::Element,
    key::Key,
    wd::WindowHandle,
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::support::{PATIENCE, eventually, ports::reserved_port};

const FLAGS: [&str; 10] = [
    "--headless",
    // A click would miss what is still scrolling into view.
    "--force-prefers-reduced-motion",
    "--window-size=1280,1000",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
];

/// Closed when dropped.
pub struct Browser {
    client: Client,
    runtime: Runtime,
    _driver: Driver,
    downloads: TempDir,
}

struct Driver(Child);

impl Driver {
    fn start() -> (Self, String) {
        // Given port 0, it takes one that is free on ::1, and exits if 127.0.0.1 has that in use.
        let port = reserved_port();
        let mut command = Command::new("chromedriver");
        command.arg(format!("--port={port}")).stdout(Stdio::piped());
        let mut driver = Self(command.spawn().expect("chromedriver is on PATH"));
        let mut output = BufReader::new(driver.0.stdout.take().unwrap());
        let mut lines = (&mut output).lines().map_while(Result::ok);
        assert!(lines.any(|line| line.contains("started successfully")), "chromedriver started");
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        (driver, format!("http://127.0.0.1:{port}"))
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Browser {
    pub fn open(url: &str) -> Self {
        Self::open_with(url, json!({}))
    }

    pub fn open_on_phone(url: &str) -> Self {
        Self::open_on_touch_screen(url, [390, 720])
    }

    pub fn open_on_touch_screen(url: &str, [width, height]: [u32; 2]) -> Self {
        let screen = json!({ "width": width, "height": height, "pixelRatio": 1, "touch": true });
        Self::open_with(url, json!({ "mobileEmulation": { "deviceMetrics": screen } }))
    }

    fn open_with(url: &str, mut options: Value) -> Self {
        let (driver, address) = Driver::start();
        let downloads = TempDir::new().unwrap();
        // Chromium will not sandbox itself as root, who would own the folder just made.
        let is_root = downloads.path().metadata().unwrap().uid() == 0;
        let flags: Vec<_> = FLAGS.into_iter().chain(is_root.then_some("--no-sandbox")).collect();
        options["args"] = flags.into();
        // Without Safe Browsing, a Python file is held until someone agrees to keep it.
        options["prefs"] =
            json!({ "download.default_directory": downloads.path(), "safebrowsing.enabled": true });
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("goog:chromeOptions".into(), options)].into_iter().collect());
        let client = runtime.block_on(builder.connect(&address)).unwrap();
        let browser = Self { client, runtime, _driver: driver, downloads };
        browser.visit(url);
        browser
    }

    pub fn visit(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    pub fn address(&self) -> String {
        self.runtime.block_on(self.client.current_url()).unwrap().into()
    }

    pub fn title(&self) -> String {
        self.runtime.block_on(self.client.title()).unwrap()
    }

    pub fn tab(&self) -> WindowHandle {
        self.runtime.block_on(self.client.window()).unwrap()
    }

    pub fn open_tab(&self, url: &str) -> WindowHandle {
        let tab = self.runtime.block_on(self.client.new_window(true)).unwrap().handle;
        self.switch_to(&tab);
        self.visit(url);
        tab
    }

    pub fn switch_to(&self, tab: &WindowHandle) {
        self.runtime.block_on(self.client.switch_to_window(tab.clone())).unwrap();
    }

    pub fn run(&self, script: &str, arguments: &[Value]) -> Value {
        self.runtime.block_on(self.client.execute(script, arguments.to_vec())).unwrap()
    }

    /// Puts the page's own clocks forward. Its timers keep their pace.
    pub fn skip_ahead(&self, time: Duration) {
        let script = "for (const clock of [performance, Date]) {
            const now = clock.now.bind(clock);
            clock.now = () => now() + arguments[0];
        }";
        self.run(script, &[json!(time.as_millis())]);
    }

    /// Keeps back the page's requests whose path ends in `ending`, until `release`.
    pub fn hold(&self, ending: &str) {
        let script = "const [ending, send] = [arguments[0], fetch];
            const released = new Promise((resolve) => (window.release = resolve));
            window.fetch = async (url, options) => {
                if (url.pathname.endsWith(ending)) await (window.isHolding = released);
                return send(url, options);
            };";
        self.run(script, &[ending.into()]);
    }

    #[track_caller]
    pub fn wait_until_holding(&self) {
        eventually(|| self.run("return Boolean(window.isHolding)", &[]) == true);
    }

    pub fn release(&self) {
        self.run("release()", &[]);
    }

    /// For each element on show that `css` selects, what `property` gives.
    pub fn read(&self, css: &str, property: &str) -> Vec<String> {
        let script = format!(
            "return [...document.querySelectorAll(arguments[0])]
                .filter((each) => each.checkVisibility()).map((each) => `${{each.{property}}}`)"
        );
        serde_json::from_value(self.run(&script, &[css.into()])).unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, css: &str, property: &str, holds: impl Fn(&[String]) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while let found = self.read(css, property)
            && !holds(&found)
        {
            let alerts = || self.read("[role=alert]", "innerText");
            assert!(Instant::now() < deadline, "{css} has {found:?}, with alerts {:?}", alerts());
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Waits until `css` selects exactly these texts.
    #[track_caller]
    pub fn shows(&self, css: &str, texts: &[&str]) {
        self.wait_for(css, "innerText", |found| found == texts);
    }

    #[track_caller]
    pub fn mentions(&self, css: &str, part: &str) {
        self.wait_for(css, "innerText", |found| found.iter().any(|text| text.contains(part)));
    }

    /// Waits until `css` selects exactly these cells.
    #[track_caller]
    pub fn shows_cells(&self, css: &str, cells: &[u16]) {
        let cells: Vec<_> = cells.iter().map(u16::to_string).collect();
        self.wait_for(css, "dataset.cell", |found| found == cells);
    }

    #[track_caller]
    fn find(&self, css: &str) -> Element {
        self.wait_for(css, "ariaDisabled", |found| found.first().is_some_and(|dim| dim != "true"));
        self.runtime.block_on(self.client.find(Locator::Css(css))).unwrap()
    }

    /// Tries again if the page has replaced or covered the element meanwhile.
    #[track_caller]
    pub fn click(&self, css: &str) {
        let deadline = Instant::now() + PATIENCE;
        while let Err(error) = self.runtime.block_on(self.find(css).click()) {
            assert!(Instant::now() < deadline, "{css} cannot be clicked: {error}");
        }
    }

    #[track_caller]
    pub fn double_click(&self, css: &str) {
        let (element, button) = (self.find(css), MOUSE_BUTTON_LEFT);
        let actions = [
            PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 },
            PointerAction::Down { button },
            PointerAction::Up { button },
            PointerAction::Down { button },
            PointerAction::Up { button },
        ];
        let mouse = actions.into_iter().fold(MouseActions::new("mouse".into()), MouseActions::then);
        self.runtime.block_on(self.client.perform_actions(mouse)).unwrap();
    }

    #[track_caller]
    pub fn choose(&self, select: &str, value: &str) {
        let option = format!("{select} option[value='{value}']");
        let script = "return document.querySelector(arguments[0]) !== null";
        eventually(|| self.run(script, &[option.as_str().into()]) == true);
        self.runtime.block_on(self.find(select).select_by_value(value)).unwrap();
    }

    #[track_caller]
    pub fn press(&self, css: &str, keys: &str) {
        self.runtime.block_on(self.find(css).send_keys(keys)).unwrap();
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn fill(&self, css: &str, text: &str) {
        self.press(css, &format!("{}a{}{text}", Key::Control, Key::Null));
    }

    /// Whether all of each element that `css` selects is on the screen.
    pub fn has_in_view(&self, css: &str) -> bool {
        let top = self.read(css, "getBoundingClientRect().top >= -1");
        let bottom = self.read(css, "getBoundingClientRect().bottom <= innerHeight + 1");
        !top.is_empty() && top.iter().chain(&bottom).all(|holds| holds == "true")
    }

    /// Whether each element that `css` selects is on the screen, with nothing over it.
    pub fn has_uncovered(&self, css: &str) -> bool {
        let script = "const found = [...document.querySelectorAll(arguments[0])];
            return found.length > 0 && found.every((each) => {
                const { left, top, right, bottom } = each.getBoundingClientRect();
                const isOnTop = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
                return left >= 0 && right <= innerWidth && [top + 2, bottom - 2].every(isOnTop);
            })";
        self.run(script, &[css.into()]) == true
    }

    /// Waits for the download whose name ends in `ending`.
    #[track_caller]
    pub fn downloaded(&self, ending: &str) -> String {
        let text = || {
            let mut paths = fs::read_dir(&self.downloads).ok()?.flatten().map(|file| file.path());
            let path = paths.find(|path| path.to_string_lossy().ends_with(ending))?;
            fs::read_to_string(path).ok().filter(|text| !text.is_empty())
        };
        eventually(|| text().is_some());
        text().unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.runtime.block_on(self.client.clone().close()).ok();
    }
}

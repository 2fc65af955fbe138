use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Message, WebSocket};

/// A server of the test's own, on a free port.
struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start() -> Self {
        Self::with(&[])
    }

    fn with(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
        command.args(["serve", "--port", "0", "--no-open"]).args(flags).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { child, host: format!("127.0.0.1:{port}") }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    fn get(&self, path: &str, host: &str) -> String {
        let mut stream = self.stream();
        let mut response = String::new();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn socket_from(&self, origin: &str) -> Result<WebSocket<TcpStream>, String> {
        let mut request = format!("ws://{}/engine", self.host).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, self.stream()).map(|(socket, _)| socket).map_err(|error| error.to_string())
    }

    fn socket(&self) -> WebSocket<TcpStream> {
        self.socket_from(&format!("http://{}", self.host)).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn ask(socket: &mut WebSocket<TcpStream>, request: impl ToString) -> Value {
    socket.send(Message::text(request.to_string())).unwrap();
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

#[test]
fn only_the_pages_own_files_are_served() {
    let served = Served::start();
    assert!(served.get("/?pos=4453", &served.host).contains("<title>inarow</title>"));
    assert!(served.get("/js/main.js", "localhost:8000").contains("text/javascript"));
    for path in ["/../Cargo.toml", "/js/../../Cargo.toml", "/missing.js"] {
        assert!(served.get(path, &served.host).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let served = Served::start();
    for host in ["site.example", "localhost.site.example", "site.example@localhost", ""] {
        assert!(served.get("/", host).starts_with("HTTP/1.1 403"), "{host}");
    }
    for origin in ["http://site.example", "null", "http://127.0.0.1:1"] {
        assert!(served.socket_from(origin).err().is_some_and(|error| error.contains("403")), "{origin}");
    }
}

#[test]
fn a_malformed_message_is_answered_and_a_huge_one_ends_the_connection() {
    let served = Served::start();
    let mut socket = served.socket();
    let at = ask(&mut socket, json!({"type": "undo"}))[1]["view"]["at"].clone();
    let play = |cell: i32| json!({"type": "play", "cell": cell, "at": at}).to_string();
    for message in ["{", r#"{"type":"launch"}"#, r#"{"type":"play","cell":3}"#, &play(-1), &play(42)] {
        assert_eq!(ask(&mut socket, message)[0]["type"], "fault", "{message}");
    }
    assert_eq!(ask(&mut socket, play(3))[0]["type"], "moved");
    let mut socket = served.socket();
    let reply = socket.send(Message::text(" ".repeat(17 << 20))).and_then(|()| socket.read());
    assert!(matches!(reply, Err(_) | Ok(Message::Close(_))));
}

#[test]
fn the_number_of_tabs_is_bounded() {
    let served = Served::start();
    let mut tabs: Vec<_> = (0..16).map(|_| served.socket()).collect();
    for tab in &mut tabs {
        assert_eq!(ask(tab, json!({"type": "undo"}))[1]["type"], "view");
    }
    assert!(matches!(served.socket().read(), Ok(Message::Close(Some(frame))) if frame.code == CloseCode::Again));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_ends_with_its_tab() {
    let served = Served::start();
    let searches = || threads_named("search", served.child.id()).len();
    let mut socket = served.socket();
    let setup = json!({"game": "gomoku", "players": ["minimax:depth=30", "human"]});
    assert_eq!(ask(&mut socket, json!({"type": "start", "setup": setup}))[1]["view"]["stage"], "thinking");
    assert!(comes_true(|| searches() == 1), "there is no search thread");
    drop(socket);
    assert!(comes_true(|| searches() == 0), "the search thread is still there");
}

#[cfg(target_os = "linux")]
pub fn comes_true(condition: impl Fn() -> bool) -> bool {
    std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(50))).take(2400).any(|()| condition())
}

/// The niceness of each of a process's threads that has this name.
#[cfg(target_os = "linux")]
pub fn threads_named(name: &str, process: u32) -> Vec<i32> {
    let tasks = std::fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let stats = tasks.filter_map(|task| std::fs::read_to_string(task.ok()?.path().join("stat")).ok());
    stats.filter_map(|stat| stat.split_once(&format!("({name}) "))?.1.split(' ').nth(16)?.parse().ok()).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn players_analysis_and_hints_share_the_memory_that_is_allowed() {
    let served = Served::with(&["--hash", "16"]);
    let peak_mib = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", served.child.id())).unwrap();
        let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        figure.trim().trim_end_matches(" kB").parse::<u64>().unwrap() >> 10
    };
    let mut socket = served.socket();
    let mut ask_until = |request: Value, holds: &dyn Fn(&Value) -> bool| {
        let mut events = ask(&mut socket, request);
        while !holds(&events.as_array().unwrap().last().unwrap()["view"]) {
            events = socket.read().unwrap().to_text().unwrap().parse().unwrap();
        }
    };
    let before = peak_mib();
    let setup = json!({"game": "drop:9x7:4", "players": ["perfect:nodes=3M", "perfect:nodes=3M"], "paceMs": 0});
    ask_until(json!({"type": "start", "setup": setup}), &|view| view["ply"] == 2);
    ask_until(json!({"type": "pause"}), &|view| view["stage"] == "paused");
    ask_until(json!({"type": "hint"}), &|view| view["seeking"] == false);
    let has_millions = |view: &Value| view["analysis"]["search"]["effort"].to_string().contains("M nodes ");
    ask_until(json!({"type": "analyze", "on": true}), &has_millions);
    // Beside the tables there are the program's own pages, and a small table while it is being replaced.
    assert!((8..=16 + 12).contains(&(peak_mib() - before)), "{before} MiB grew to {}", peak_mib());
}

#[test]
fn a_taken_port_is_named() {
    let served = Served::start();
    let port = served.host.rsplit(':').next().unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_inarow")).args(["serve", "--no-open", "--port", port]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on port {port}")));
}

//! The page's server, and the links that open it.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::{Dialogue, INAROW};

const LOOPBACK: &str = "http://127.0.0.1:";

#[test]
fn serve_prints_its_address_and_answers_links() {
    let mut server = Dialogue::with(INAROW, "serve --port 0 --no-open --threads 1 --hash 8");
    let address = server.until(LOOPBACK).pop().unwrap();
    let host = address.trim_start_matches("http://").trim_end_matches('/');
    let status = |host_header: &str| {
        let (mut stream, mut response) = (TcpStream::connect(host).unwrap(), String::new());
        let link = "/?game=trinity&pos=f1+g1&x=hard&o=alphabeta:depth=6&seed=7";
        write!(stream, "GET {link} HTTP/1.1\r\nHost: {host_header}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!((status(host), status("example.org")), ("200".into(), "403".into()));
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "desktop")))]
fn with_no_window_the_programs_open_the_page() {
    Dialogue::with(INAROW, "").until(LOOPBACK);
    let link = Dialogue::with(crate::N_EN_RAYA, "-p2 aleatorio -seed 7").until(LOOPBACK).pop().unwrap();
    for field in ["game=trinity", "x=human", "o=random", "seed=7"] {
        crate::assert_contains(&link, field);
    }
}

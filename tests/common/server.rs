//! The server of the game and the workbench, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use super::command::*;

pub struct Server {
    child: std::process::Child,
    pub address: String,
    _home: tempfile::TempDir,
}

impl Drop for Server {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

impl Server {
    pub fn start() -> Self {
        let (home, mut line) = (tempfile::tempdir().unwrap(), String::new());
        let mut child = command("serve --port 0 --no-open").env("NINEFOLD_HOME", home.path()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, address: line.trim().trim_start_matches("http://").trim_end_matches('/').to_owned(), _home: home }
    }

    /// The status and the body.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply, length) = (TcpStream::connect(&self.address).unwrap(), Vec::new(), body.len());
        let text =
            format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        // The server may answer and hang up before it has read all of a request that it refuses.
        drop((stream.write_all(text.as_bytes()), stream.read_to_end(&mut reply)));
        let reply = String::from_utf8_lossy(&reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn post(&self, route: &str, body: &Value) -> (u16, String) {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.address);
        self.send(&format!("POST /api/{route}"), &headers, &body.to_string())
    }

    pub fn get(&self, route: &str) -> Value {
        serde_json::from_str(&self.send(&format!("GET /api/{route}"), &format!("Host: {}\r\n", self.address), "").1)
            .unwrap()
    }

    #[track_caller]
    pub fn ask(&self, route: &str, body: Value) -> Value {
        let (status, reply) = self.post(route, &body);
        assert_eq!(status, 200, "{reply}");
        serde_json::from_str(&reply).unwrap()
    }
}

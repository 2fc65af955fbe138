//! A client of a host, written from `docs/host.md`.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The state after a request, or the code of its error.
pub type Answer = Result<Value, String>;

pub fn error(code: &str) -> Answer {
    Err(code.into())
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub state: Value,
    pub seat: Option<u64>,
    pub token: String,
    /// The message of the last error.
    pub complaint: String,
}

impl Client {
    pub fn over(stream: TcpStream, url: &str, headers: &[(&'static str, &str)]) -> Result<Self, String> {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let mut request = url.into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = client_with_config(request, stream, Some(config)).map_err(|error| error.to_string())?;
        Ok(Self { socket, state: Value::Null, seat: None, token: String::new(), complaint: String::new() })
    }

    /// Gives none if the host has gone.
    pub fn send(&mut self, message: impl ToString) -> Option<()> {
        self.socket.send(Message::text(message.to_string())).ok()
    }

    /// The next message, or none if the host has gone.
    pub fn hear(&mut self) -> Option<Value> {
        let message: Value = loop {
            if let Message::Text(text) = self.socket.read().ok()? {
                break text.parse().unwrap();
            }
        };
        match message["type"].as_str() {
            Some("state") => self.state = message.clone(),
            Some("seated") => {
                self.seat = message["seat"].as_u64();
                self.token = message["token"].as_str().unwrap().into();
            }
            Some("error") => self.complaint = message["message"].as_str().unwrap().into(),
            _ => {}
        }
        Some(message)
    }

    /// Requests are answered in order, so a ping shows where this one's answer ends.
    pub fn ask(&mut self, request: impl ToString) -> Answer {
        self.send(request).and_then(|()| self.send(json!({"type": "ping"}))).expect("the host is there");
        let mut code = None;
        loop {
            let message = self.hear().expect("the host is there");
            match message["type"].as_str().unwrap() {
                "pong" => return code.map_or_else(|| Ok(self.state.clone()), Err),
                "error" => code = message["code"].as_str().map(String::from),
                _ => {}
            }
        }
    }

    /// Waits to be sent such a state, and asks for nothing.
    pub fn wait_for(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        while !holds(&self.state) {
            self.hear().expect("the host is there");
        }
        self.state.clone()
    }

    pub fn id(&self) -> String {
        self.state["id"].as_str().unwrap().into()
    }

    /// The request for a game. It takes the first seat, unless the terms say otherwise.
    pub fn creation(terms: Value) -> Value {
        let mut request = json!({"type": "create", "name": "Ann", "seat": 0, "legal": true});
        request.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        request
    }

    pub fn create(&mut self, terms: Value) -> Answer {
        self.ask(Self::creation(terms))
    }

    pub fn join(&mut self, id: &str, token: Option<&str>) -> Answer {
        self.ask(json!({"type": "join", "id": id, "token": token, "legal": true}))
    }

    /// The game as it is now.
    pub fn refresh(&mut self) -> Value {
        let token = self.seat.map(|_| self.token.clone());
        self.join(&self.id(), token.as_deref()).unwrap()
    }

    pub fn act(&mut self, ply: impl ToString, action: &str) -> Answer {
        let ply: u64 = ply.to_string().parse().unwrap();
        self.ask(json!({"type": "act", "ply": ply, "action": action}))
    }

    pub fn offer(&mut self, what: &str) -> Answer {
        self.ask(json!({"type": "offer", "what": what}))
    }

    pub fn decline(&mut self) -> Answer {
        self.ask(json!({"type": "decline"}))
    }

    pub fn resign(&mut self) -> Answer {
        self.ask(json!({"type": "resign"}))
    }
}

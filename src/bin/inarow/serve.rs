//! `inarow serve`: the page, with this program as its engine.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use inarow::Settings;
use inarow_server::Server;

use crate::options::ResourceFlags;

#[derive(Args, Default)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one [default: 4453, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address; do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    resources: Option<ResourceFlags>,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        let settings = self.resources.map_or_else(Settings::default, ResourceFlags::settings);
        let server = Server::bind(self.port, settings)
            .with_context(|| format!("cannot listen on port {}; --port 0 picks a free one", self.port.unwrap_or(0)))?;
        server.present("", !self.no_open)?;
        Ok(ExitCode::SUCCESS)
    }
}

//! Where a match is, and the code that lets someone in.

use engine::{Error, Result, links::Link};
use std::{fmt, net::SocketAddr, process::Command, str::FromStr};

/// Written as `ADDRESS:PORT/CODE`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Invitation {
    /// Where the host listens.
    pub address: SocketAddr,
    /// What a guest must say first.
    pub code: u64,
}

impl Invitation {
    /// As a link to send to someone.
    pub fn link(&self) -> String {
        format!("pong://join/{self}")
    }

    pub(crate) fn from_link(link: &Link) -> Result<Self> {
        match link.parts()[..] {
            ["join", address, code] => format!("{address}/{code}").parse(),
            _ => Err(Error::msg("That link is no invitation")),
        }
    }

    pub(crate) fn open_in_second_window(self) -> Result {
        let mut guest = Command::new(std::env::current_exe()?).args(["--join", &self.to_string()]).spawn()?;
        std::thread::spawn(move || guest.wait());
        Ok(())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{:x}", self.address, self.code)
    }
}

impl FromStr for Invitation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |(address, code): (&str, &str)| {
            Some(Self { address: address.parse().ok()?, code: u64::from_str_radix(code, 16).ok()? })
        };
        text.split_once('/').and_then(parse).ok_or_else(|| Error::msg("The invitation is incomplete; ask for it again"))
    }
}

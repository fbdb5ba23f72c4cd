//! A server whose folder a test can change, or take away as a lost network does.

use crate::respond::respond;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
};
use tiny_http::{Header, Request, Response};

#[derive(Default)]
pub struct Served {
    pub folder: PathBuf,
    /// A script that runs first in each page.
    pub script: String,
    /// The files whose paths contain this fail, as on a server in trouble.
    pub failing: Option<&'static str>,
}

pub struct Server {
    pub origin: String,
    served: Arc<Mutex<Served>>,
    http: Arc<tiny_http::Server>,
}

impl Server {
    pub fn start(folder: &Path) -> Self {
        let http = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let served = Arc::new(Mutex::new(Served { folder: folder.into(), ..Served::default() }));
        let server =
            Self { origin: format!("http://{}", http.server_addr()), served: served.clone(), http: http.clone() };
        std::thread::spawn(move || {
            for request in http.incoming_requests() {
                let response = answer(&request, &served.lock().unwrap());
                respond(request, response);
            }
        });
        server
    }

    pub fn served(&self) -> MutexGuard<'_, Served> {
        self.served.lock().unwrap()
    }
}

fn answer(request: &Request, served: &Served) -> tiny_http::ResponseBox {
    let path = request.url().split('?').next().unwrap();
    if served.failing.is_some_and(|text| path.contains(text)) {
        return Response::empty(503).boxed();
    }
    let file = served.folder.join(format!(".{path}{}", if path.ends_with('/') { "index.html" } else { "" }));
    let Ok(mut bytes) = fs::read(&file) else { return Response::empty(404).boxed() };
    if file.extension().is_some_and(|ending| ending == "html") {
        let page = String::from_utf8(bytes).unwrap();
        bytes = page.replacen('\n', &format!("\n<script>{}</script>\n", served.script), 1).into();
    }
    let kind = Header::from_bytes("Content-Type", mime_guess::from_path(&file).first_or_octet_stream().as_ref());
    Response::from_data(bytes).with_header(kind.unwrap()).boxed()
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

//! A server for trying games on this machine.

use super::respond::respond;
use crate::folders;
use anyhow::{Result, anyhow};
use cargo_metadata::camino::Utf8PathBuf;
use percent_encoding::percent_decode_str;
use std::{collections::HashMap, fs::File, net::Ipv4Addr};
use tiny_http::{Header, Request, Response, ResponseBox, Server};

/// Serves each folder under its name until the process is ended. It knows only the files that they have now.
pub fn serve(folders: &[Utf8PathBuf], port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|cause| anyhow!("cannot serve on port {port}: {cause}; choose another with --port"))?;
    let (mut files, homes) = (HashMap::new(), Vec::from_iter(folders.iter().filter_map(|it| it.file_name())));
    for (folder, home) in folders.iter().zip(&homes) {
        files.extend(folders::files_in(folder)?.into_iter().map(|file| (format!("/{home}/{file}"), folder.join(file))));
        println!("Serving http://{}/{home}/", server.server_addr());
    }
    for request in server.incoming_requests() {
        let response = answer(&request, &files, homes[0]);
        respond(request, response);
    }
    Ok(())
}

fn answer(request: &Request, files: &HashMap<String, Utf8PathBuf>, home: &str) -> ResponseBox {
    let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("it is ASCII");
    // Another site could otherwise point a name of its own at this machine, and read the game.
    let host = request.headers().iter().find(|header| header.field.equiv("Host")).map(|header| header.value.as_str());
    if !matches!(host.and_then(|host| host.split(':').next()), Some("localhost" | "127.0.0.1")) {
        return Response::from_string("Ask for localhost.").with_status_code(403).boxed();
    }
    let path = percent_decode_str(request.url().split('?').next().unwrap_or_default()).decode_utf8_lossy();
    let file = files.get(&*path).or_else(|| files.get(&format!("{path}index.html")));
    if let Some((path, file)) = file.and_then(|path| Some((path, File::open(path).ok()?))) {
        let kind = header("Content-Type", mime_guess::from_path(path).first_or_octet_stream().as_ref());
        return Response::from_file(file).with_header(kind).with_header(header("Cache-Control", "no-cache")).boxed();
    }
    let moved = if path == "/" { format!("/{home}/") } else { format!("{path}/") };
    match Header::from_bytes("Location", &*moved) {
        Ok(location) if files.contains_key(&format!("{moved}index.html")) => {
            Response::empty(302).with_header(location).boxed()
        }
        _ => Response::from_string("There is no such file.").with_status_code(404).boxed(),
    }
}

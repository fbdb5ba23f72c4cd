//! Answers a browser's request.

use std::{io::Write, thread};
use tiny_http::{HTTPVersion, Method, Request, ResponseBox};

/// On a thread, and as HTTP/1.0, so that the browser closes the connection. While one stays open, tiny_http may never get
/// to another that came at the same moment.
pub fn respond(request: Request, response: ResponseBox) {
    thread::spawn(move || {
        let is_head = *request.method() == Method::Head;
        let mut writer = request.into_writer();
        response.raw_print(&mut writer, HTTPVersion(1, 0), &[], is_head, None).and_then(|()| writer.flush())
    });
}

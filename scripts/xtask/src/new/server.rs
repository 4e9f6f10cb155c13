//! Takes posts from a browser's extension on this machine, and from nobody else.

use crate::output::note;
use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

const MAX_HEAD: u64 = 64 * 1024;
const MAX_HEADERS: usize = 100;
const MAX_BODY_MIB: u64 = 64;
/// A browser may open a connection and never use it.
const PATIENCE: Duration = Duration::from_secs(30);

/// Returns the port, and the JSON of each good post as it comes.
pub fn listen<T>(port: u16) -> Result<(u16, impl Iterator<Item = T>)>
where
    T: DeserializeOwned + Send + 'static,
{
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port}; close the program that uses it, or give --port")
    })?;
    let port = listener.local_addr()?.port();
    let (sender, posts) = channel();
    let sender = Arc::new(Mutex::new(sender));
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let sender = sender.clone();
            thread::spawn(move || match read_post(&stream) {
                Ok(post) => {
                    // The extension waits only 500 ms for this answer, and sends its next post at
                    // once. That one has to wait for the lock, so the posts keep their order.
                    let sender = sender.lock().expect("no panic");
                    answer(&stream, "200 OK");
                    let _ = sender.send(post);
                }
                Err(error) => {
                    note(format!("Turned a request away: {error:#}."));
                    answer(&stream, "400 Bad Request");
                }
            });
        }
    });
    Ok((port, posts.into_iter()))
}

fn answer(mut stream: &TcpStream, status: &str) {
    let answer = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = stream.write_all(answer.as_bytes());
}

fn read_post<T: DeserializeOwned>(stream: &TcpStream) -> Result<T> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        ensure!(reader.read_until(b'\n', &mut head)? > 0, "its head is cut off or too long");
    }
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    let header = |name: &str| {
        let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(header.value))
    };

    // Any page may post to this port, but the browser then names it.
    if let Some(origin) = header("Origin")
        && !origin.split(':').next().is_some_and(|scheme| scheme.ends_with("-extension"))
    {
        bail!("it comes from the web page {origin:?}");
    }
    ensure!(request.method == Some("POST"), "it is no POST");
    let length = header("Content-Length").and_then(|length| length.parse().ok());
    let length: u64 = length.context("it has no Content-Length")?;
    ensure!(length <= MAX_BODY_MIB * 1024 * 1024, "its body is over {MAX_BODY_MIB} MiB");
    reader.set_limit(length);
    let mut body = Vec::new();
    reader.read_to_end(&mut body)?;
    serde_json::from_slice(&body).context("its JSON is no task")
}

//! The threads that talk to the other player. All that they learn reaches the game through `GameThread::post`.

use crate::{
    Pong,
    court::Side,
    invitation::Invitation,
    packet::{LENGTH, Packet},
};
use engine::prelude::*;
use std::{
    io::{self, ErrorKind, Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::Duration,
};

/// Each side sends sixty packets a second, so this much silence means that it is gone.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// How many callers may be waiting to say their code.
const MAX_CALLERS: usize = 16;

pub enum News {
    /// With the side that this player has.
    Connected(Connection, Side),
    Packet(u64, Packet),
    Lost(u64, String),
    Unreachable(String),
}

fn post(game: &GameThread, news: News) -> bool {
    game.post(|cx| cx.call(|pong: &mut Pong| pong.hear(news, cx)))
}

/// The game's end of a connection. Dropping it hangs up.
pub struct Connection {
    pub id: u64,
    outbox: SyncSender<Packet>,
    stream: TcpStream,
}

impl Connection {
    /// Never waits: a packet that does not fit is dropped, and the next one says the same.
    pub fn send(&self, packet: Packet) {
        let _ = self.outbox.try_send(packet);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Takes guests until it is dropped.
pub struct Listener {
    pub invitation: Invitation,
    _alive: Arc<()>,
}

impl Listener {
    pub fn open(address: SocketAddr, code: u64, patience: Duration, game: GameThread) -> engine::Result<Self> {
        let about = |cause| engine::Error::from(cause).context(format_args!("cannot listen on {address}"));
        let listener = TcpListener::bind(address).map_err(about)?;
        listener.set_nonblocking(true)?;
        let (invitation, alive) = (Invitation { address: reachable(listener.local_addr()?), code }, Arc::new(()));
        let (wanted, callers) = (Arc::downgrade(&alive), Arc::new(()));
        thread::spawn(move || {
            while wanted.strong_count() > 0 {
                match listener.accept() {
                    Ok((stream, _)) if Arc::strong_count(&callers) <= MAX_CALLERS => {
                        let (game, caller) = (game.clone(), callers.clone());
                        thread::spawn(move || welcome(stream, code, patience, &game, caller));
                    }
                    _ => thread::sleep(Duration::from_millis(30)),
                }
            }
        });
        Ok(Self { invitation, _alive: alive })
    }
}

/// An address that means "every interface" is no use in an invitation, so this gives the one of the default route.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    // Connecting a UDP socket sends nothing. The address is one that is reserved for examples.
    let route = || {
        UdpSocket::bind("0.0.0.0:0").and_then(|socket| socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr()))
    };
    if address.ip().is_unspecified() {
        address.set_ip(route().map_or([127, 0, 0, 1].into(), |local| local.ip()));
    }
    address
}

fn welcome(
    mut stream: TcpStream,
    code: u64,
    patience: Duration,
    game: &GameThread,
    _caller: Arc<()>,
) -> io::Result<()> {
    prepare(&stream, patience)?;
    if receive(&mut stream)? == Packet::Hello(code) { converse(stream, Side::Left, game) } else { Ok(()) }
}

pub fn join(invitation: Invitation, patience: Duration, game: GameThread) {
    let call = move |game: &GameThread| {
        let mut stream = TcpStream::connect_timeout(&invitation.address, patience)?;
        prepare(&stream, patience)?;
        stream.write_all(&Packet::Hello(invitation.code).encode())?;
        // A host that does not want this guest hangs up without a word.
        receive(&mut stream)?;
        converse(stream, Side::Right, game)
    };
    thread::spawn(move || call(&game).map_err(|cause| post(&game, News::Unreachable(describe(&cause)))));
}

fn prepare(stream: &TcpStream, patience: Duration) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(patience))
}

fn receive(stream: &mut TcpStream) -> io::Result<Packet> {
    let mut bytes = [0; LENGTH];
    stream.read_exact(&mut bytes)?;
    Packet::decode(&bytes).ok_or(ErrorKind::InvalidData.into())
}

fn converse(mut stream: TcpStream, side: Side, game: &GameThread) -> io::Result<()> {
    static LAST_ID: AtomicU64 = AtomicU64::new(0);
    let (id, (outbox, outgoing), mut writer) =
        (LAST_ID.fetch_add(1, Ordering::Relaxed) + 1, sync_channel::<Packet>(64), stream.try_clone()?);
    thread::spawn(move || outgoing.iter().try_for_each(|packet| writer.write_all(&packet.encode())));
    let mut news = News::Connected(Connection { id, outbox, stream: stream.try_clone()? }, side);
    while post(game, news) {
        // However fast a peer sends, the game gets a thousand packets a second at most.
        thread::sleep(Duration::from_millis(1));
        match receive(&mut stream) {
            Ok(packet) => news = News::Packet(id, packet),
            Err(cause) => {
                post(game, News::Lost(id, describe(&cause)));
                break;
            }
        }
    }
    Ok(())
}

fn describe(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::InvalidData => "it sent rubbish".into(),
        ErrorKind::WouldBlock | ErrorKind::TimedOut => "it does not answer".into(),
        ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => "it hung up".into(),
        _ => cause.to_string(),
    }
}

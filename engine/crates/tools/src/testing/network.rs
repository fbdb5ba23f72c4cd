//! A network inside one process, which is as bad as a test wants it.

use engine_kit::Random;
use engine_netplay::Transport;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

/// A scripted network between several [`TestGame`](super::TestGame)s. The same seed treats the packets in the same way.
///
/// Give each game a [`socket`](Self::socket) through `Netplay::host_on` or `join_on`. Then step all of them, and
/// [`advance`](Self::advance) the network by as much. Clones share it, and its conditions can change at any time.
#[derive(Clone)]
pub struct TestNetwork(Rc<RefCell<Wires>>);

/// One machine's end of a [`TestNetwork`]. Addresses are numbers, from 0 in the order that the sockets were made.
pub struct TestSocket {
    network: TestNetwork,
    address: usize,
}

struct Wires {
    random: Random,
    now: Duration,
    delay: Duration,
    jitter: Duration,
    loss: f32,
    duplicates: f32,
    sent: u64,
    machines: Vec<Machine>,
}

#[derive(Default)]
struct Machine {
    is_cut_off: bool,
    /// By the time of arrival and the order of sending, each with its sender.
    coming: BTreeMap<(Duration, u64), (usize, Vec<u8>)>,
}

impl TestNetwork {
    /// A network with no delay and no loss.
    pub fn new(seed: u64) -> Self {
        let (random, zero, machines) = (Random::with_seed(seed), Duration::ZERO, Vec::new());
        Self(Rc::new(RefCell::new(Wires {
            random,
            now: zero,
            delay: zero,
            jitter: zero,
            loss: 0.0,
            duplicates: 0.0,
            sent: 0,
            machines,
        })))
    }

    fn change(&self, change: impl FnOnce(&mut Wires)) -> &Self {
        change(&mut self.0.borrow_mut());
        self
    }

    /// How long a packet takes, one way.
    pub fn set_delay(&self, delay: Duration) -> &Self {
        self.change(|wires| wires.delay = delay)
    }

    /// Each packet takes up to this much longer. More than a step of it puts them out of order.
    pub fn set_jitter(&self, jitter: Duration) -> &Self {
        self.change(|wires| wires.jitter = jitter)
    }

    /// The fraction of packets that never arrive, from 0 to 1.
    pub fn set_loss(&self, fraction: f32) -> &Self {
        self.change(|wires| wires.loss = fraction)
    }

    /// The fraction of packets that arrive twice.
    pub fn set_duplicates(&self, fraction: f32) -> &Self {
        self.change(|wires| wires.duplicates = fraction)
    }

    /// While a machine is cut off, all that is sent to it or by it is lost.
    pub fn set_cut_off(&self, address: usize, is_cut_off: bool) -> &Self {
        self.change(|wires| wires.machines.get_mut(address).into_iter().for_each(|it| it.is_cut_off = is_cut_off))
    }

    /// Lets time pass for the packets under way.
    pub fn advance(&self, time: Duration) -> &Self {
        self.change(|wires| wires.now += time)
    }

    /// Adds a machine, and returns its socket.
    pub fn socket(&self) -> TestSocket {
        let machines = &mut self.0.borrow_mut().machines;
        machines.push(Machine::default());
        TestSocket { network: self.clone(), address: machines.len() - 1 }
    }
}

impl Transport for TestSocket {
    type Address = usize;

    fn send(&mut self, &to: &usize, packet: &[u8]) {
        let wires = &mut *self.network.0.borrow_mut();
        let is_on = |address: usize| wires.machines.get(address).is_some_and(|machine| !machine.is_cut_off);
        if !is_on(self.address) || !is_on(to) || wires.random.chance(wires.loss) {
            return;
        }
        for _ in 0..=u8::from(wires.random.chance(wires.duplicates)) {
            let arrival = wires.now + wires.delay + wires.jitter.mul_f32(wires.random.unit());
            wires.sent += 1;
            wires.machines[to].coming.insert((arrival, wires.sent), (self.address, packet.into()));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, usize)> {
        let wires = &mut *self.network.0.borrow_mut();
        let (from, packet) =
            wires.machines[self.address].coming.first_entry().filter(|next| next.key().0 <= wires.now)?.remove();
        let length = packet.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet[..length]);
        Some((from, length))
    }
}

engine::plugin::opaque_debug!(TestNetwork);
engine::plugin::opaque_debug!(TestSocket);

//! `--capture`: a node's datagrams as pcapng, written on a thread of their own so that a slow disk
//! cannot hold up the ring.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use etherparse::PacketBuilder;
use pcap_file::DataLink;
use pcap_file::pcapng::PcapNgWriter;
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;
use pcap_file::pcapng::blocks::interface_description::InterfaceDescriptionBlock;

use crate::{Error, notices};

const QUEUE: usize = 16_384;
/// A flood must not fill the disk.
const MAX_BYTES: usize = 1 << 30;
const PCAPNG_MAGIC: [u8; 4] = [0x0a, 0x0d, 0x0d, 0x0a];
const TTL: u8 = 64;

type PcapWriter = PcapNgWriter<BufWriter<File>>;

pub(crate) struct Capture {
    queue: Option<SyncSender<(Duration, Vec<u8>)>>,
    thread: Option<JoinHandle<()>>,
}

impl Capture {
    /// Replaces nothing. Beside an earlier capture it takes the next free name, and says so.
    pub fn create(wanted: &Path) -> Result<Self, Error> {
        let (path, writer) = open(wanted).map_err(|error| Error::Capture(wanted.into(), error))?;
        if path != wanted {
            let (wanted, path) = (wanted.display(), path.display());
            notices::post(format!(
                "{wanted} holds an earlier capture, so this one goes to {path}."
            ));
        }
        let (queue, packets) = mpsc::sync_channel(QUEUE);
        let thread = thread::spawn(move || {
            if let Err(error) = write_all(writer, &packets) {
                notices::post(Error::Capture(path, error));
            }
        });
        Ok(Self { queue: Some(queue), thread: Some(thread) })
    }

    /// The IP and UDP headers are made up from the socket's addresses: the real ones are the kernel's.
    pub(crate) fn record(
        &self,
        local: SocketAddr,
        is_sent: bool,
        peer: SocketAddr,
        payload: &[u8],
    ) {
        let own_ip = match (local.ip(), peer.ip()) {
            (own, peer) if own.is_ipv4() == peer.is_ipv4() && !own.is_unspecified() => own,
            (_, peer) if peer.is_loopback() => peer,
            (_, IpAddr::V4(_)) => Ipv4Addr::UNSPECIFIED.into(),
            (_, IpAddr::V6(_)) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let local = SocketAddr::new(own_ip, local.port());
        let (from, to) = if is_sent { (local, peer) } else { (peer, local) };
        let builder = match (from.ip(), to.ip()) {
            (IpAddr::V4(from), IpAddr::V4(to)) => {
                PacketBuilder::ipv4(from.octets(), to.octets(), TTL)
            }
            (IpAddr::V6(from), IpAddr::V6(to)) => {
                PacketBuilder::ipv6(from.octets(), to.octets(), TTL)
            }
            _ => return,
        };
        let mut packet = Vec::new();
        if let (Ok(()), Some(queue)) =
            (builder.udp(from.port(), to.port()).write(&mut packet, payload), &self.queue)
        {
            _ = queue.try_send((SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), packet));
        }
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        self.queue = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn open(wanted: &Path) -> io::Result<(PathBuf, PcapWriter)> {
    let mut start = Vec::new();
    if wanted.is_file()
        && File::open(wanted)?.take(4).read_to_end(&mut start)? > 0
        && start != PCAPNG_MAGIC
    {
        return Err(io::Error::other("it exists and is not a capture; choose another name"));
    }
    let (path, file) = create_under_a_free_name(wanted)?;
    let mut writer = PcapNgWriter::new(BufWriter::new(file)).map_err(io::Error::other)?;
    writer
        .write_pcapng_block(InterfaceDescriptionBlock::new(DataLink::RAW, 0))
        .map_err(io::Error::other)?;
    // So that a full disk shows at the start.
    writer.get_mut().flush()?;
    Ok((path, writer))
}

fn create_under_a_free_name(wanted: &Path) -> io::Result<(PathBuf, File)> {
    for path in store::numbered_names(wanted) {
        // An empty file has nothing to lose, and nor has a pipe to Wireshark.
        let is_free = path.metadata().is_ok_and(|file| file.len() == 0 || !file.is_file());
        match File::options().write(true).create_new(!is_free).open(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            opened => return Ok((path, opened?)),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

fn write_all(mut writer: PcapWriter, packets: &Receiver<(Duration, Vec<u8>)>) -> io::Result<()> {
    let mut written = 0;
    while let Ok(first) = packets.recv() {
        for (timestamp, packet) in std::iter::once(first).chain(packets.try_iter()) {
            let block = EnhancedPacketBlock {
                interface_id: 0,
                timestamp,
                original_len: packet.len() as u32,
                data: packet.into(),
                options: Vec::new(),
            };
            written += writer.write_pcapng_block(block).map_err(io::Error::other)?;
            if written > MAX_BYTES {
                return Err(io::Error::other("it has reached 1 GiB, and stops here"));
            }
        }
        // So that the file is whole even if the process is killed.
        writer.get_mut().flush()?;
    }
    writer.get_mut().flush()
}

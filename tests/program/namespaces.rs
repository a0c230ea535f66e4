//! A LAN of network namespaces, which no traffic can leave.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::process::*;

/// Machines 1 to n on one switch, at `10.9.0.n` and `fd09::n`.
pub struct Lan {
    prefix: String,
    machines: usize,
}

#[track_caller]
pub fn run(line: &str) -> String {
    let output = Command::new("sh").args(["-ec", line]).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

impl Lan {
    /// Nothing, with the reason printed, where namespaces cannot be made.
    pub fn new(machines: usize) -> Option<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        if !rustix::process::geteuid().is_root() {
            skip("making network namespaces needs root");
            return None;
        }
        (is_installed("ip") && is_installed("nft")).then_some(())?;
        let lan = Self {
            prefix: format!(
                "ringout-{}-{}-",
                std::process::id(),
                COUNT.fetch_add(1, Ordering::Relaxed)
            ),
            machines,
        };
        if !Command::new("ip").args(["netns", "add", &lan.name(0)]).status().unwrap().success() {
            skip("this system does not let root make network namespaces");
            return None;
        }
        lan.exec(0, "ip link add switch type bridge mcast_snooping 0; ip link set switch up");
        for machine in 1..=machines {
            run(&format!("ip netns add {}", lan.name(machine)));
            lan.exec(machine, "ip link set lo up; nft add table inet faults");
            lan.exec(
                machine,
                "nft add chain inet faults input '{ type filter hook input priority 0; }'",
            );
            lan.plug(machine, "eth0", &format!("10.9.0.{machine}/24"));
            lan.exec(machine, &format!("ip addr add fd09::{machine}/64 dev eth0 nodad"));
        }
        Some(lan)
    }

    pub fn name(&self, machine: usize) -> String {
        format!("{}{machine}", self.prefix)
    }

    /// Gives a machine another interface on the switch.
    pub fn plug(&self, machine: usize, interface: &str, address: &str) {
        let port = format!("p{machine}{interface}");
        let peer = format!("peer name {interface} netns {}", self.name(machine));
        self.exec(
            0,
            &format!("ip link add {port} type veth {peer}; ip link set {port} master switch up"),
        );
        self.exec(
            machine,
            &format!("ip addr add {address} dev {interface}; ip link set {interface} up"),
        );
    }

    #[track_caller]
    pub fn exec(&self, machine: usize, script: &str) -> String {
        run(&format!("ip netns exec {} sh -e <<'END'\n{script}\nEND", self.name(machine)))
    }

    pub fn command(&self, machine: usize, home: &Home, args: &str) -> Command {
        home.command(&["ip", "netns", "exec", &self.name(machine)], args)
    }

    pub fn start(&self, machine: usize, home: &Home, args: &str) -> Process {
        Process::spawn(self.command(machine, home, &format!("{args} --headless")))
    }

    pub fn lose(&self, percent: u8) {
        let rule = format!("meta l4proto udp numgen random mod 100 '<' {percent} drop");
        for machine in 1..=self.machines {
            self.exec(machine, &format!("nft add rule inet faults input {rule}"));
        }
    }

    /// Nothing from `from` reaches `to` any more.
    pub fn block(&self, from: usize, to: usize) {
        self.exec(to, &format!("nft add rule inet faults input ip saddr 10.9.0.{from} drop"));
    }

    pub fn heal(&self) {
        for machine in 1..=self.machines {
            self.exec(machine, "nft flush chain inet faults input");
        }
    }
}

impl Drop for Lan {
    fn drop(&mut self) {
        for machine in 0..=self.machines {
            // The windows that a window has started are not this test's own children.
            let name = self.name(machine);
            _ = Command::new("sh")
                .args([
                    "-c",
                    &format!("ip netns pids {name} | xargs -r kill -KILL; ip netns delete {name}"),
                ])
                .output();
        }
    }
}

//! What a person meant by an address. Only real names go to the system's resolver, which would
//! read `192.168.1.020` as octal and `192.168.120` as `192.168.0.120`: other people's machines.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

#[derive(Debug, PartialEq)]
pub(crate) enum Host {
    Ip(IpAddr),
    /// A name, or an IPv6 address with the name of an interface.
    ToLookUp(String),
}

/// The host and the port, or why `typed` is no address.
pub(crate) fn parse(typed: &str) -> Result<(Host, Option<u16>), &'static str> {
    let ascii: String = typed.chars().map(narrow).collect();
    let unwrapped = plain::line(&ascii, 300);
    let unwrapped = unwrapped.trim_matches([' ', '"', '\'', '“', '”', '<', '>', '(', ')']);
    let after_scheme = unwrapped.split_once("://").map_or(unwrapped, |(_, rest)| rest);
    let authority = after_scheme.split(['/', '?', '#']).next().unwrap_or_default();
    if authority.contains('@') {
        return Err("it has a user's name in it");
    }
    let (host, port) = split_port(authority.trim_end_matches(['.', ',', ';', ' ']))?;
    Ok((parse_host(host.trim())?, parse_port(port.trim())?))
}

/// East Asian keyboards type wide digits and punctuation.
fn narrow(letter: char) -> char {
    match letter {
        '。' => '.',
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        _ => letter,
    }
}

fn split_port(authority: &str) -> Result<(&str, &str), &'static str> {
    if let Some(bracketed) = authority.strip_prefix('[') {
        let (host, rest) = bracketed.split_once(']').ok_or("its bracket is not closed")?;
        return Ok((host, rest.strip_prefix(':').unwrap_or(rest)));
    }
    if authority.matches(':').count() > 1 {
        return Ok((authority, ""));
    }
    Ok(authority.split_once(':').unwrap_or((authority, "")))
}

fn parse_port(port: &str) -> Result<Option<u16>, &'static str> {
    match port.parse() {
        _ if port.is_empty() => Ok(None),
        Ok(0) | Err(_) => Err("its port must be a number from 1 to 65535"),
        Ok(port) => Ok(Some(port)),
    }
}

fn parse_host(host: &str) -> Result<Host, &'static str> {
    if host.is_empty() {
        return Err("it names no machine");
    }
    let ip = if host.contains(':') {
        let (ip, interface) = host.split_once('%').unwrap_or((host, ""));
        let ip: Ipv6Addr =
            ip.parse().map_err(|_| "an IPv6 address with a port is written [fd00::1]:47474")?;
        if !interface.is_empty() {
            return Ok(Host::ToLookUp(host.into()));
        }
        IpAddr::V6(ip).to_canonical()
    } else if is_meant_as_numbers(host) {
        parse_ipv4(host)?.into()
    } else if host.contains(' ') {
        return Err("it has a space in it");
    } else {
        return Ok(Host::ToLookUp(host.into()));
    };
    if ip.is_multicast() || ip == Ipv4Addr::BROADCAST {
        return Err("it stands for many machines, not one");
    }
    Ok(Host::Ip(ip))
}

/// No name ends in a number.
fn is_meant_as_numbers(host: &str) -> bool {
    let last = host.rsplit(['.', ',']).next().unwrap_or_default().trim().to_ascii_lowercase();
    let is_number = last.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    is_number || last.starts_with("0x")
}

/// Many keypads have a comma where the dot should be.
fn parse_ipv4(host: &str) -> Result<Ipv4Addr, &'static str> {
    let parts: Vec<_> = host.split(['.', ',']).map(str::trim).collect();
    if parts.iter().any(|part| part.contains(' ')) {
        return Err("it has a space in it, where a port follows a colon");
    }
    let numbers: Result<Vec<u8>, _> = parts.into_iter().map(str::parse).collect();
    let four = numbers.ok().and_then(|numbers| <[u8; 4]>::try_from(numbers).ok());
    four.map(Ipv4Addr::from).ok_or("it needs four numbers, each from 0 to 255")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_means_what_a_person_meant() {
        let at = |port| Ok((Host::Ip(Ipv4Addr::new(192, 168, 1, 20).into()), port));
        for typed in [
            "192.168.001.020",
            "192,168,1,20",
            "192. 168. 1. 20",
            "１９２。１６８。１。２０",
            "\"192.168.1.20\"",
            "192.168.1.20.",
            "192.168.1.20:",
            "192.168.1.20/24",
            "\u{200e}http://192.168.1.20/",
            "::ffff:192.168.1.20",
        ] {
            assert_eq!(parse(typed), at(None), "{typed}");
        }
        for typed in ["192.168.1.20:9/", "192.168.1.20 : 9", "<HTTPS://192.168.1.20:9/a?b=c:1>"] {
            assert_eq!(parse(typed), at(Some(9)), "{typed}");
        }
        assert_eq!(
            parse("udp://den-2.local:9"),
            Ok((Host::ToLookUp("den-2.local".into()), Some(9)))
        );
        assert_eq!(parse("[fe80::1%eth0]:9"), Ok((Host::ToLookUp("fe80::1%eth0".into()), Some(9))));
    }

    #[test]
    fn what_could_reach_another_machine_is_refused_with_the_cause() {
        for (typed, cause) in [
            ("192.168.120", "four numbers"),
            ("47474", "four numbers"),
            ("192.168.1.256", "four numbers"),
            ("192.168.1.20.47474", "four numbers"),
            ("0xc0.0xa8.1.0x14", "four numbers"),
            ("192.168.1.20 47474", "space"),
            ("living room", "space"),
            ("192.168.1.20:0", "port"),
            ("192.168.1.20:99999", "port"),
            ("fd00::1:47474", "[fd00::1]:47474"),
            ("[fd00::1", "bracket"),
            ("192.168.1.20@10.0.0.1", "user"),
            ("224.0.0.251", "many machines"),
            (":47474", "no machine"),
            ("http://", "no machine"),
        ] {
            let outcome = parse(typed);
            assert!(outcome.as_ref().is_err_and(|why| why.contains(cause)), "{typed}: {outcome:?}");
        }
    }
}

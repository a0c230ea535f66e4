//! Linux's inhibitors. `keepawake` is not used here, because it gives up all of them if one service
//! is missing, and panics on release if the session bus has gone.

use zbus::Connection;
use zbus::zvariant::OwnedFd;

use super::{InhibitScope, REASON};

const APPLICATION_NAME: &str = "Ringout";
/// GNOME's flag for "do not suspend the session".
const GNOME_SUSPEND_FLAG: u32 = 4;

/// Each service releases its inhibitor when the descriptor or the connection closes.
pub(super) struct Inhibitors {
    _logind_descriptor: Option<OwnedFd>,
    _session_connection: Option<Connection>,
}

pub(super) fn acquire_inhibitors(scope: InhibitScope) -> Inhibitors {
    Inhibitors {
        _logind_descriptor: pollster::block_on(inhibit_logind()).ok(),
        _session_connection: pollster::block_on(inhibit_session(scope)).ok(),
    }
}

async fn inhibit_logind() -> zbus::Result<OwnedFd> {
    let connection = Connection::system().await?;
    let (service, interface) = ("org.freedesktop.login1", "org.freedesktop.login1.Manager");
    let arguments = ("idle", APPLICATION_NAME, REASON, "block");
    let reply = connection
        .call_method(
            Some(service),
            "/org/freedesktop/login1",
            Some(interface),
            "Inhibit",
            &arguments,
        )
        .await?;
    reply.body().deserialize()
}

/// Desktops have idle timers of their own, and each has only some of these services.
async fn inhibit_session(scope: InhibitScope) -> zbus::Result<Connection> {
    let connection = Connection::session().await?;
    let arguments = (APPLICATION_NAME, REASON);

    let (service, path) = (Some("org.gnome.SessionManager"), "/org/gnome/SessionManager");
    let gnome_arguments = (APPLICATION_NAME, 0u32, REASON, GNOME_SUSPEND_FLAG);
    _ = connection.call_method(service, path, service, "Inhibit", &gnome_arguments).await;

    let (service, path) =
        (Some("org.freedesktop.PowerManagement"), "/org/freedesktop/PowerManagement/Inhibit");
    let interface = Some("org.freedesktop.PowerManagement.Inhibit");
    _ = connection.call_method(service, path, interface, "Inhibit", &arguments).await;

    if scope == InhibitScope::SystemAndDisplay {
        let (service, path) = (Some("org.freedesktop.ScreenSaver"), "/org/freedesktop/ScreenSaver");
        _ = connection.call_method(service, path, service, "Inhibit", &arguments).await;
    }
    Ok(connection)
}

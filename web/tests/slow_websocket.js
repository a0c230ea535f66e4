// Makes the page's WebSockets behave as over a link whose round trip is `window.roundTripMs`.
{
  const Native = WebSocket;
  window.WebSocket = class {
    readyState = 0;
    bufferedAmount = 0;
    /** @param {string} url */
    constructor(url) {
      this.timer = setTimeout(() => this.connect(url), 1.5 * window.roundTripMs);
    }
    /** @param {string} url */
    connect(url) {
      const delay = (handler) => (event) =>
        setTimeout(() => this.isClosed || handler(event), window.roundTripMs / 2);
      this.socket = Object.assign(new Native(url), {
        binaryType: "arraybuffer",
        onopen: delay(() => {
          this.readyState = 1;
          this.onopen();
        }),
        onmessage: delay((event) => this.onmessage(event)),
        onclose: delay(() => {
          this.readyState = 3;
        }),
      });
    }
    /** @param {Uint8Array} bytes */
    send(bytes) {
      const copy = bytes.slice();
      setTimeout(() => this.socket.readyState === 1 && this.socket.send(copy), window.roundTripMs / 2);
    }
    close() {
      this.isClosed = true;
      clearTimeout(this.timer);
      this.socket?.close();
    }
  };
}

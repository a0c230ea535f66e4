// Watches a page from outside. Each of its frames is timed, and can be looked at before it is shown.
{
  const request = window.requestAnimationFrame.bind(window);
  const waiting = [];
  window.frameTimes = [];

  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const began = performance.now();
      draw(time);
      window.frameTimes.push(performance.now() - began);
      for (const look of waiting.splice(0)) look();
    });

  // The middle of the paddle in the next frame, in CSS pixels: the longest run of a bright colour in `row`.
  window.paddleInNextFrame = (row) =>
    new Promise((resolve) => {
      waiting.push(() => {
        const canvas = document.querySelector("canvas");
        const gl = canvas.getContext("webgl2");
        const density = canvas.width / canvas.clientWidth;
        const pixels = new Uint8Array(canvas.width * 4);
        const y = canvas.height - Math.round(row * density);
        gl.readPixels(0, y, canvas.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        let best = { length: 0, end: 0 };
        let length = 0;
        for (let x = 0; x < canvas.width; x++) {
          length = Math.max(...pixels.subarray(4 * x, 4 * x + 3)) > 150 ? length + 1 : 0;
          if (length > best.length) best = { length, end: x };
        }
        resolve(best.length ? (best.end - best.length / 2) / density : null);
      });
    });
}

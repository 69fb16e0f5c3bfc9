// Sweep a slider's handle along its track, one move a display frame, and watch the pictures of its cell.
async (handle, { seconds, quiet }) => {
  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const PICTURE = "svg, img";
  const redraws = ({ target, addedNodes }) =>
    (target.closest ? target : target.parentElement)?.closest(PICTURE) ||
    [...addedNodes].some((node) => node.matches?.(PICTURE) || node.querySelector?.(PICTURE));
  let changedAt = -Infinity;
  const observer = new MutationObserver((mutations) => {
    if (mutations.some(redraws)) changedAt = performance.now();
  });
  observer.observe(handle.closest(".jp-OutputArea"), { subtree: true, childList: true, attributes: true });

  const track = handle.closest(".noUi-base").getBoundingClientRect();
  const knob = handle.getBoundingClientRect();
  const send = (type, position) => {
    const clientX = track.left + position * track.width;
    const buttons = Number(type !== "mouseup");
    handle.dispatchEvent(new MouseEvent(type, { clientX, clientY: knob.top + 2, buttons, bubbles: true }));
  };
  const origin = (knob.left + knob.width / 2 - track.left) / track.width;
  const bounce = (distance) => 1 - Math.abs((distance % 2) - 1); // one length of the track a second

  send("mousedown", origin);
  const began = performance.now();
  let [frames, position, movedAt] = [0, origin, began];
  while (performance.now() - began < 1000 * seconds) {
    movedAt = performance.now();
    position = bounce(origin + (movedAt - began) / 1000);
    send("mousemove", position);
    await nextFrame();
    if (changedAt >= movedAt) frames += 1;
  }
  const lasted = (performance.now() - began) / 1000;
  send("mouseup", position);
  while (performance.now() - Math.max(changedAt, movedAt) < 1000 * quiet) await nextFrame();
  observer.disconnect();

  const label = handle.closest(".widget-slider").querySelector(".widget-label").textContent;
  return { label, frames, fps: frames / lasted, settle_ms: Math.max(0, changedAt - movedAt) };
}

// Plays the frames that static.py packed into a page.

async function play(root) {
  const bytes = Uint8Array.from(atob(root.querySelector("script").textContent), (c) => c.charCodeAt(0));
  const plan = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const frames = new Map(Object.entries(plan.frames));
  const show = mount(root.querySelector(".ll-picture"), plan);
  const form = root.querySelector("form");
  const inputs = [...form.querySelectorAll("input")];

  function update() {
    const setting = inputs.map((input, s) => plan.positions[s][input.value]);
    inputs.forEach((input, s) => {
      input.ariaValueText = input.nextElementSibling.textContent = plan.readouts[s][setting[s]];
    });
    show(setting, frames);
  }
  form.addEventListener("input", update);
  form.addEventListener("reset", () => setTimeout(update));
  update();
}

document.querySelectorAll(".ll-explorer").forEach(play);

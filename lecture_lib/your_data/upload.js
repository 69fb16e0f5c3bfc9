// A file button that looks at the size first: a message over 10 MiB would close the kernel's connection.
export default {
  render({ model, el }) {
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button widget-button mod-primary",
      textContent: model.get("label"),
      onclick: () => input.click(),
    });
    button.style.width = "auto";
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    input.addEventListener("change", async () => {
      const [file] = input.files;
      if (!file) return;
      const buffers = file.size <= model.get("limit") ? [await file.arrayBuffer()] : [];
      model.send({ name: file.name, size: file.size }, undefined, buffers);
      input.value = ""; // so that the same file can be chosen again once it is corrected
    });
    el.append(button, input);
  },
};

// A file input that looks at the size first: a message over 10 MiB would close the kernel's connection.
export default {
  render({ model, el }) {
    const label = el.appendChild(document.createElement("label"));
    const input = Object.assign(document.createElement("input"), { type: "file" });
    label.append(model.get("label"), " ", input);
    label.style.color = "var(--jp-widgets-color)";
    input.addEventListener("click", () => (input.value = "")); // so that a corrected file is sent again
    input.addEventListener("change", async () => {
      const [file] = input.files;
      if (!file) return;
      const buffers = file.size <= model.get("limit") ? [await file.arrayBuffer()] : [];
      model.send({ name: file.name, size: file.size }, undefined, buffers);
    });
  },
};

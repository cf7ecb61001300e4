// When the page is reloaded, JupyterLab forgets which outputs a kernel may still update.
// An output with this key in its metadata is found again by it, as an assignment's first one is.
const KEY = "mlrlearn_display";

export function keepUpdating(panel) {
  panel.sessionContext.iopubMessage.connect((_, { header, content }) => {
    const id = header.msg_type === "update_display_data" && content.metadata?.[KEY];
    if (!id) return;
    const { data, metadata } = content;
    for (const { outputs } of panel.model.cells) {
      for (let index = 0; index < (outputs?.length ?? 0); index++) {
        if (outputs.get(index).metadata[KEY] === id) {
          outputs.set(index, { output_type: "display_data", data, metadata });
        }
      }
    }
  });
}

// A small picture of a puzzle. The gallery has many, so each is drawn only as it nears the window.
import { defineComponent, onBeforeUnmount, onMounted, ref } from "vue";
import { el } from "../dom.js";
import { editorOf } from "../kinds/editors.js";

export const Thumbnail = defineComponent({
  props: { kind: { type: String, required: true }, sketch: null },
  setup(props) {
    const [frame, isNear] = [ref(/** @type {Element | null} */ (null)), ref(false)];
    const observer = new IntersectionObserver(
      (entries) => (isNear.value ||= entries.some((entry) => entry.isIntersecting)),
      { rootMargin: "200px" },
    );
    onMounted(() => frame.value && observer.observe(frame.value));
    onBeforeUnmount(() => observer.disconnect());
    const picture = () =>
      isNear.value && editorOf(props.kind).thumbnail?.(props.sketch, props.kind);
    return () => el(".thumbnail", { ref: frame, "aria-hidden": true }, picture());
  },
});

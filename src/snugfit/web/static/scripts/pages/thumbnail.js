// A small picture of a puzzle. The gallery has many, so each is drawn only as it nears the window.
import { defineComponent, onBeforeUnmount, onMounted, ref } from "vue";
import { el } from "../dom.js";
import { benchOf } from "../kinds/benches.js";

export const Thumbnail = defineComponent({
  props: ["kind", "sketch"],
  setup(props) {
    const [frame, isNear] = [ref(), ref(false)];
    const observer = new IntersectionObserver(
      (entries) => (isNear.value ||= entries.some((entry) => entry.isIntersecting)),
      { rootMargin: "200px" },
    );
    onMounted(() => observer.observe(frame.value));
    onBeforeUnmount(() => observer.disconnect());
    return () =>
      el(
        ".thumbnail",
        { ref: frame, "aria-hidden": true },
        isNear.value && benchOf(props.kind).thumbnail?.(props.sketch),
      );
  },
});

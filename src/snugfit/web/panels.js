// Grids to paint on, by pointer or keyboard. A finished drag is sent as one "stroke" event.
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export default {
  template: `
    <div class="panels" @pointermove="drag" @pointerup="finish" @pointercancel="stroke = null">
      <div v-for="(panel, p) in panels" class="panel">
        <div class="panel-title">{{ panel.title }}</div>
        <div class="spots" role="group" :aria-label="panel.title"
             :style="{ '--across': panel.rows[0].length }">
          <template v-for="(row, y) in panel.rows">
            <template v-for="(spot, x) in row">
              <button v-if="spot" type="button" :data-at="[p, x, y]" :aria-label="spot.name"
                      :class="[spot.borders, { crossed: isCrossed(p, x, y) }]"
                      :style="{ background: spot.colour }" :tabindex="isEntry(p, x, y) ? 0 : -1"
                      @pointerdown="begin($event, p, x, y)" @keydown="press($event, p, x, y)"
                      @keyup="release" @click="click($event, p, x, y)"
              >{{ spot.text }}</button>
              <span v-else></span>
            </template>
          </template>
        </div>
      </div>
    </div>`,
  props: { panels: Array },
  data: () => ({ stroke: null }),
  methods: {
    isEntry(p, x, y) {
      return y === 0 && x === this.panels[p].rows[0].findIndex(Boolean);
    },
    isCrossed(p, x, y) {
      return this.stroke?.panel === p && this.stroke.cells.some(([a, b]) => a === x && b === y);
    },
    cross(p, x, y) {
      this.stroke ??= { panel: p, cells: [] };
      if (this.stroke.panel === p && !this.isCrossed(p, x, y)) this.stroke.cells.push([x, y]);
    },
    begin(event, p, x, y) {
      event.target.setPointerCapture(event.pointerId);
      this.cross(p, x, y);
    },
    drag(event) {
      if (!this.stroke) return;
      const at = document.elementFromPoint(event.clientX, event.clientY)?.dataset.at;
      if (at) this.cross(...at.split(",").map(Number));
    },
    finish() {
      if (this.stroke) this.$emit("stroke", this.stroke);
      this.stroke = null;
    },
    click(event, p, x, y) {
      if (event.detail) return; // a pointer's click has been sent as a drag already
      this.cross(p, x, y);
      this.finish();
    },
    press(event, p, x, y) {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      const [dx, dy] = STEPS[event.key];
      const next = this.$el.querySelector(`[data-at="${[p, x + dx, y + dy]}"]`);
      next?.focus();
      if (next && event.shiftKey) {
        this.cross(p, x, y);
        this.cross(p, x + dx, y + dy);
      }
    },
    release(event) {
      if (event.key === "Shift") this.finish();
    },
  },
};

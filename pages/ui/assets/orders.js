// Passes each run's orders to storage.js. If that has yet to load, it finds them here.
export default function (component) {
  window.lessonOrders = component;
  window.lessonKeeper?.take?.(component);
}

// Takes over the page's clock, so that a game runs only the steps that a test asks for.
(() => {
    if (window.runSteps) return;
    // A little over a sixtieth of a second, so that rounding never holds a step back.
    const STEP_MILLISECONDS = 16.667;
    // Drawing is the slow part, so a frame runs several steps.
    const STEPS_A_FRAME = 10;

    const requestRealFrame = requestAnimationFrame.bind(window);
    const waiting = [];
    let now = 0;
    performance.now = () => now;
    window.requestAnimationFrame = (callback) => waiting.push(callback);

    window.runSteps = async (count) => {
        for (let left = count; left > 0; left -= STEPS_A_FRAME) {
            // The browser delivers waiting input before a frame.
            await new Promise(requestRealFrame);
            now += Math.min(left, STEPS_A_FRAME) * STEP_MILLISECONDS;
            for (const callback of waiting.splice(0)) {
                callback(now);
            }
        }
    };
})();
